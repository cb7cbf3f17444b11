--@include chat/history/lua/includes/indexes.lua

-- The shard's keys (keys.ShardKeys), which come first in KEYS.
local SHARD_KEYS = 9
local shard = {
  schedule = KEYS[1], entries = KEYS[2], authors = KEYS[3], failed = KEYS[4],
  damaged = KEYS[5], receipts = KEYS[6], for_online = KEYS[7], file_uses = KEYS[8],
  orphans = KEYS[9],
}
local RECEIPT_FORMAT = '1'

-- Stores an entry and files it under its status, whatever that was before.
local function put(id, author, stored, status, due)
  local member = author .. ':' .. id
  redis.call('HSET', shard.entries, id, stored)
  redis.call('SREM', shard.damaged, id)
  if status == 'failed' then
    redis.call('ZADD', shard.failed, 0, member)
  else
    redis.call('ZREM', shard.failed, member)
  end
  if status ~= 'pending' then return redis.call('ZREM', shard.schedule, id) end
  redis.call('ZADD', shard.schedule, due, id)
  -- Delivery sleeps until the first due time that it knows of.
  if redis.call('ZRANK', shard.schedule, id) == 0 then
    redis.call('PUBLISH', EVENTS .. ':delayed', shard.schedule)
  end
end

-- `members` has `author:id` for each id.
local function remove(ids, members)
  if #ids == 0 then return end
  redis.call('ZREM', shard.schedule, unpack(ids))
  redis.call('HDEL', shard.entries, unpack(ids))
  redis.call('ZREM', shard.authors, unpack(members))
  if redis.call('EXISTS', shard.failed, shard.damaged, shard.for_online) > 0 then
    redis.call('HDEL', shard.for_online, unpack(members))
    redis.call('ZREM', shard.failed, unpack(members))
    redis.call('SREM', shard.damaged, unpack(ids))
  end
end

local function release_files(file_ids)
  for _, file_id in ipairs(file_ids) do release_file(shard, file_id) end
end

-- `columns` is laid out as receipts.ChatReceipts.
local function leave_receipts(columns)
  redis.call('XADD', shard.receipts, '*', RECEIPT_FORMAT, cmsgpack.pack({columns}))
end
