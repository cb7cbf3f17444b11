--@include chat/history/lua/includes/indexes.lua

-- The shard's keys (keys.Shelf), which come first in KEYS.
local SHELF_KEYS = 8
local shelf = {
  schedule = KEYS[1], entries = KEYS[2], authors = KEYS[3], failed = KEYS[4],
  damaged = KEYS[5], receipts = KEYS[6], file_uses = KEYS[7], orphans = KEYS[8],
}
local RECEIPT_FORMAT = '1'

-- Stores an entry and files it under its status, whatever that was before.
local function put(id, author, stored, status, due)
  local member = author .. ':' .. id
  redis.call('HSET', shelf.entries, id, stored)
  redis.call('SREM', shelf.damaged, id)
  if status == 'failed' then
    redis.call('ZADD', shelf.failed, 0, member)
  else
    redis.call('ZREM', shelf.failed, member)
  end
  if status ~= 'pending' then return redis.call('ZREM', shelf.schedule, id) end
  redis.call('ZADD', shelf.schedule, due, id)
  -- Delivery sleeps until the first due time that it knows of.
  if redis.call('ZRANK', shelf.schedule, id) == 0 then
    redis.call('PUBLISH', EVENTS .. ':delayed', shelf.schedule)
  end
end

-- `members` has `author:id` for each id.
local function remove(ids, members)
  if #ids == 0 then return end
  redis.call('ZREM', shelf.schedule, unpack(ids))
  redis.call('HDEL', shelf.entries, unpack(ids))
  redis.call('ZREM', shelf.authors, unpack(members))
  if redis.call('EXISTS', shelf.failed, shelf.damaged) > 0 then
    redis.call('ZREM', shelf.failed, unpack(members))
    redis.call('SREM', shelf.damaged, unpack(ids))
  end
end

local function release_files(file_ids)
  for _, file_id in ipairs(file_ids) do release_file(shelf, file_id) end
end

-- Each row is laid out as receipts.Group.
local function leave_receipts(rows)
  if #rows > 0 then redis.call('XADD', shelf.receipts, '*', RECEIPT_FORMAT, cmsgpack.pack(rows)) end
end
