-- Puts trimmed records back in front of a chat's first one.
-- KEYS: the chat's keys.  ARGV: chat id, the seq after the last record, then (record, index members)
-- oldest first.  Result: the new first seq.
--@include chat/history/lua/includes/chat.lua
--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/indexes.lua
local chat = open_chat(ARGV[1], 0)
if chat.first ~= tonumber(ARGV[2]) or (#ARGV - 2) / 2 >= chat.first then return refuse('moved') end

for i = #ARGV - 1, 3, -2 do
  chat.first = chat.first - 1
  redis.call('LPUSH', chat.history, ARGV[i])
  add_to_indexes(chat, chat.first, ARGV[i + 1])
end
redis.call('HDEL', chat.meta, 'hidden_below')
add_to_feed(chat, 'loaded', chat.first, ARGV[2] - 1)
announce(chat, 'R', 0)
save_chat(chat)
return chat.first
