-- Makes what a chat has noted about its history agree with the list.
-- KEYS: the chat's keys.  ARGV: chat id.
--@include chat/history/lua/includes/chat.lua
--@include chat/history/lua/includes/announce.lua
local chat = open_chat(ARGV[1], 0)
local marks = redis.call('HGETALL', chat.read)
for i = 1, #marks, 2 do
  if tonumber(marks[i + 1]) > chat.last then redis.call('HSET', chat.read, marks[i], chat.last) end
end
for _, seq in ipairs(redis.call('HKEYS', chat.kept_records)) do
  if tonumber(seq) >= chat.first then redis.call('HDEL', chat.kept_records, seq) end
end
if chat.last >= chat.first then chat.time = time_of(record_at(chat, chat.last)) end
chat.missing = 0
announce(chat, 'R', 0)
save_chat(chat)
