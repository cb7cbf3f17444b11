-- Adds ids to those that wait, and notes the time.
-- KEYS: the waiting set, the group's peers with waiting ids, the group's state.
-- ARGV: peer id (0: not a group conversation), then the ids.
-- Result: how many wait in this set.
--@include chat/storage/lua/clock.lua
local waiting, peers, state = unpack(KEYS)

for index = 2, #ARGV do redis.call('ZADD', waiting, ARGV[index], ARGV[index]) end
if ARGV[1] ~= '0' then redis.call('SADD', peers, ARGV[1]) end
redis.call('HSET', state, 'last_message_at', now_ms())
return redis.call('ZCARD', waiting)
