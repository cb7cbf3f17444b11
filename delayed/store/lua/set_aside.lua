-- Takes an entry that cannot be read off the schedule. Its bytes stay where they are.
-- KEYS: the shard's keys.  ARGV: id, the bytes that were read.  Result: 1 if it was still there.
--@include delayed/store/lua/includes/schedule.lua
local id = ARGV[1]
if (redis.call('HGET', shard.entries, id) or '') ~= ARGV[2] then return 0 end
if redis.call('ZREM', shard.schedule, id) == 0 then return 0 end
if ARGV[2] ~= '' then redis.call('SADD', shard.damaged, id) end
return 1
