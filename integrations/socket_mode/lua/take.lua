-- Takes the events that are due, and makes each due again later, until it is acknowledged.
-- KEYS: the bot's positions, events, tries, due times.
-- ARGV: the most to take, seconds to keep, the first wait and the longest in ms.
-- Result: {id, event, earlier tries} for each.
--@include chat/storage/lua/clock.lua
--@include integrations/socket_mode/lua/includes/queue.lua
local now, taken = now_ms(), {}
for _, id in ipairs(redis.call('ZRANGEBYSCORE', DUE, '-inf', now, 'LIMIT', 0, ARGV[1])) do
  local event = redis.call('HGET', EVENT_OF, id)
  if not event or now - tonumber(string.sub(id, 1, 13)) > ARGV[2] * 1000 then
    forget(id)
  else
    local tries = redis.call('HINCRBY', TRIES, id, 1) - 1
    redis.call('ZADD', DUE, now + math.min(ARGV[3] * 2 ^ tries, tonumber(ARGV[4])), id)
    taken[#taken + 1] = {id, event, tries}
  end
end
keep_for(ARGV[2])
return taken
