-- Reads the first entries of a shard that are due, or else those due next, if that is soon.
-- KEYS: the schedule, the entries.
-- ARGV: how many to pass over, how many ms ahead count as soon, the most to read.
-- Result: {now in microseconds, the first due time in ms (false: none), ids, stored entries}.
--@include chat/storage/lua/slices.lua
local schedule, entries, skip = KEYS[1], KEYS[2], ARGV[1]
local time = redis.call('TIME')
local now_us = time[1] * 1000000 + time[2]
local first = redis.call('ZRANGE', schedule, skip, skip, 'WITHSCORES')[2]
if not first or tonumber(first) > now_us / 1000 + ARGV[2] then
  return {now_us, first or false, {}, {}}
end

local by = math.max(math.floor(now_us / 1000), tonumber(first))
local ids = redis.call('ZRANGE', schedule, '-inf', by, 'BYSCORE', 'LIMIT', skip, ARGV[3])
local stored, room = {}, new_room(ROOM_FOR_A_BATCH)
while slice_length(room, #ids - #stored) > 0 do
  local last = #stored + slice_length(room, #ids - #stored)
  for _, entry in ipairs(redis.call('HMGET', entries, unpack(ids, #stored + 1, last))) do
    stored[#stored + 1] = entry
    fill(room, entry or '')
  end
end
return {now_us, first, {unpack(ids, 1, #stored)}, stored}
