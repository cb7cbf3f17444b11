-- Schedules new entries in one chat, all or none.
-- KEYS: the shard's keys, the chat's keys, then optionally the key of a client id.
-- ARGV: chat id, then as msgpack a row for each entry: {id, author, stored, due, file ids,
--       whom it waits to see online or false}, then how many seconds a client id is kept. One that
--       is known already adds nothing.
-- Refuses with 'denied' if an author may not write there.
--@include chat/history/lua/includes/chat.lua
--@include delayed/store/lua/includes/schedule.lua
local chat, rows = open_chat(ARGV[1], SHARD_KEYS), cmsgpack.unpack(ARGV[2])
for _, row in ipairs(rows) do
  if not may(chat, 'w', row[2]) then return refuse('denied') end
end
local client_id = KEYS[SHARD_KEYS + CHAT_KEYS + 1]
if client_id then
  local made = string.format('%s %.0f', rows[1][1], rows[1][4])
  if not redis.call('SET', client_id, made, 'NX', 'EX', ARGV[3]) then return end
end

for _, row in ipairs(rows) do
  local id, author, stored, due, files, awaited = unpack(row)
  redis.call('ZADD', shard.authors, 0, author .. ':' .. id)
  put(id, author, stored, 'pending', due)
  if awaited then redis.call('HSET', shard.for_online, author .. ':' .. id, awaited) end
  for _, file_id in ipairs(files) do use_file(shard, file_id) end
end
