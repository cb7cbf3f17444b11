-- Replaces or removes one entry, unless it has changed since it was read.
-- KEYS: the shard's keys.
-- ARGV: as msgpack, {id, author, stamp, its file ids, its replacement, a receipt}. The replacement
--       is {stored, status, due, file ids, whom it waits to see online or false}; it and the
--       receipt can be false.
-- Result: 1, or 0 if the entry had changed or gone.
--@include delayed/store/lua/includes/schedule.lua
local id, author, stamp, old_files, new, receipt = unpack(cmsgpack.unpack(ARGV[1]))
local STAMP_BYTES, stored = 5, redis.call('HGET', shard.entries, id)
if not stored or string.sub(stored, 1, STAMP_BYTES) ~= stamp then return 0 end

if new then
  put(id, author, new[1], new[2], new[3])
  redis.call('HDEL', shard.for_online, author .. ':' .. id)
  if new[5] then redis.call('HSET', shard.for_online, author .. ':' .. id, new[5]) end
  for _, file_id in ipairs(new[4]) do use_file(shard, file_id) end
else
  remove({id}, {author .. ':' .. id})
end
release_files(old_files)
if receipt then leave_receipts(receipt) end
return 1
