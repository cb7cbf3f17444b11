-- Redis serves nobody else while a script runs, and each megabyte that one reads takes about 10 ms.
-- An item's size shows only once it has been read, so they are read a few at a time.
local ROOM_FOR_A_REPLY, ROOM_FOR_A_BATCH, LONGEST_SLICE = 128 * 1024, 1024 * 1024, 16

local function new_room(bytes)
  return {left = bytes, largest = 0}
end

local function fill(room, item)
  room.left, room.largest = room.left - #item, math.max(room.largest, #item)
end

-- How many of the items that are still wanted to read next. 0 once the room is full.
local function slice_length(room, wanted)
  local fitting = room.largest == 0 and 1 or math.ceil(room.left / room.largest)
  return math.max(0, math.min(fitting, wanted, LONGEST_SLICE))
end

-- Up to `count` of a list's items, from an index on (`step` 1) or back (-1), until the room is full.
local function list_items(key, index, count, step, room)
  local items = {}
  while true do
    local length = slice_length(room, count - #items)
    if length == 0 then return items end
    local near = index + #items * step
    local far = near + (length - 1) * step
    local slice = redis.call('LRANGE', key, math.min(near, far), math.max(near, far))
    for i = 1, #slice do
      items[#items + 1] = slice[step > 0 and i or #slice + 1 - i]
      fill(room, items[#items])
    end
    if #slice < length then return items end
  end
end
