-- Replaces a pending entry and adds a second with the same files, unless the first has changed.
-- KEYS: the shard's keys.
-- ARGV: as msgpack, {author, stamp, file ids, {id, stored, due} of the first, and of the second}.
-- Result: 1, or 0 if the entry had changed or gone.
--@include delayed/store/lua/includes/schedule.lua
local author, stamp, files, rest, added = unpack(cmsgpack.unpack(ARGV[1]))
local stored = redis.call('HGET', shard.entries, rest[1])
if not stored or string.sub(stored, 1, #stamp) ~= stamp then return 0 end

redis.call('ZADD', shard.authors, 0, author .. ':' .. added[1])
for _, row in ipairs({rest, added}) do put(row[1], author, row[2], 'pending', row[3]) end
for _, file_id in ipairs(files) do use_file(shard, file_id) end
return 1
