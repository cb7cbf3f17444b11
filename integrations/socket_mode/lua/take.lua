-- Takes the events that are due, and makes each due again later, unless this is its last try.
-- KEYS: the bot's positions, events, tries, due times.
-- ARGV: the most to take, seconds to keep, the wait before each repeat in ms.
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
    local wait = ARGV[3 + tries]
    if wait then redis.call('ZADD', DUE, now + wait, id) else forget(id) end
    taken[#taken + 1] = {id, event, tries}
  end
end
keep_for(ARGV[2])
return taken
