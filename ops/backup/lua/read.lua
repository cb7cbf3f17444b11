-- Takes what a slot's journal holds, and in the same step reads a page of each of some keys.
-- KEYS: the journal, then the keys.
-- ARGV: the journal's lifetime in ms, the most words to take from it, the size of a page, and if
--       the first key has been begun, its type and where to go on.
-- Result: {words, pages}, with `pages` false while more words wait. A page is {type, values,
--         where to go on or false, remaining ms or -1}. They end after an unfinished key, or when
--         there is enough for one call.
--@include chat/storage/lua/slices.lua
local BYTES_PER_VALUE = 64
local SCANS = {set = 'SSCAN', hash = 'HSCAN', zset = 'ZSCAN'}
local journal, lifetime, most, size = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])

local function read_slice(key, kind, cursor, length)
  if kind == 'none' then return {}, false end
  if kind == 'string' then return {redis.call('GET', key)}, false end
  if kind == 'list' then
    local start = tonumber(cursor) or 0
    local values = redis.call('LRANGE', key, start, start + length - 1)
    return values, #values == length and start + length
  end
  if kind == 'stream' then
    local entries = redis.call('XRANGE', key, cursor or '-', '+', 'COUNT', length)
    return entries, #entries == length and '(' .. entries[length][1]
  end
  local found = redis.call(SCANS[kind], key, cursor or 0, 'COUNT', length)
  return found[2], found[1] ~= '0' and found[1]
end

local function read_page(key, kind, cursor, room)
  local values, wanted = {}, size
  repeat
    local length, slice = slice_length(room, wanted), nil
    slice, cursor = read_slice(key, kind, cursor, length)
    for _, value in ipairs(slice) do
      values[#values + 1] = value
      fill(room, kind == 'stream' and table.concat(value[2]) or value)
    end
    wanted, room.left = wanted - length, room.left - #slice * BYTES_PER_VALUE
  until not cursor or slice_length(room, wanted) == 0
  return values, cursor
end

local left = redis.call('PTTL', journal)
if left < 0 then return refuse('journal gone') end
if left < lifetime * 0.9 then redis.call('PEXPIRE', journal, lifetime) end
local words = redis.call('LRANGE', journal, 1, most)
if #words > 0 then redis.call('LTRIM', journal, #words, -1) end
if #words == most then return {words, false} end

local pages, room = {}, new_room(ROOM_FOR_A_REPLY)
for place = 2, #KEYS do
  local key = KEYS[place]
  local kind = redis.call('TYPE', key).ok
  local values, cursor = read_page(key, kind, place == 2 and kind == ARGV[4] and ARGV[5], room)
  pages[place - 1] = {kind, values, cursor, redis.call('PTTL', key)}
  if cursor or room.left <= 0 then break end
end
return {words, pages}
