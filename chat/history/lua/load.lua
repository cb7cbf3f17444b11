-- Adds finished records to the end of a chat, and notes the loader's progress in the same step.
-- KEYS: the chat's keys, then its hash of progress.
-- ARGV: chat id, the last seq that the caller saw, n, n times (record, index members),
--       then the hash's fields and values.
-- Result: the new last seq.
--@include chat/history/lua/includes/chat.lua
--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/indexes.lua
local chat = open_chat(ARGV[1], 0)
if chat.last ~= tonumber(ARGV[2]) then return refuse('moved') end

local progress_from = 4 + 2 * ARGV[3]
for i = 4, progress_from - 1, 2 do
  chat.last = chat.last + 1
  chat.time = time_of(ARGV[i])
  redis.call('RPUSH', chat.history, ARGV[i])
  add_to_indexes(chat, chat.last, ARGV[i + 1])
end
for i = progress_from, #ARGV, 2 do redis.call('HSET', KEYS[CHAT_KEYS + 1], ARGV[i], ARGV[i + 1]) end
if chat.last > tonumber(ARGV[2]) then add_to_feed(chat, 'loaded', ARGV[2] + 1, chat.last) end
announce(chat, 'R', 0)
save_chat(chat)
return chat.last
