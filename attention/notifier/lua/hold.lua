-- Keeps references for a summary: the newest of each person in each chat.
-- KEYS: the references.  ARGV: how many that is, then references (user, chat, and 6 bytes of seq).
for i = 2, #ARGV do
  local owner = string.sub(ARGV[i], 1, -7)
  local low, high = '[' .. owner, '[' .. owner .. string.rep('\255', 6)
  redis.call('ZADD', KEYS[1], 0, ARGV[i])
  if redis.call('ZLEXCOUNT', KEYS[1], low, high) > tonumber(ARGV[1]) then
    redis.call('ZREM', KEYS[1], redis.call('ZRANGEBYLEX', KEYS[1], low, high, 'LIMIT', 0, 1)[1])
  end
end
