-- Queues a bot's events from one shard, unless another of its connections has done so.
-- KEYS: its positions, events, tries, due times.
-- ARGV: shard, the position read from, the one reached, the most to keep, seconds to keep, events.
--@include chat/storage/lua/clock.lua
--@include integrations/socket_mode/lua/includes/queue.lua
if (redis.call('HGET', POSITIONS, ARGV[1]) or '') ~= ARGV[2] then return end
redis.call('HSET', POSITIONS, ARGV[1], ARGV[3])

local now = now_ms()
for i = 6, #ARGV do
  -- Ids sort in the order of queueing, and so do equal scores.
  local id = string.format('%013d%09d', now, redis.call('HINCRBY', POSITIONS, 'count', 1))
  redis.call('HSET', EVENT_OF, id, ARGV[i])
  redis.call('ZADD', DUE, now, id)
end
local excess = redis.call('ZCARD', DUE) - tonumber(ARGV[4])
for _, id in ipairs(excess > 0 and redis.call('ZRANGE', DUE, 0, excess - 1) or {}) do forget(id) end
keep_for(ARGV[5])
