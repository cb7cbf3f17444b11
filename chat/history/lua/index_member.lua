-- Reads a record and one member of an index at the same instant.
-- KEYS: the chat's keys.  ARGV: chat id, seq, the index's name, the member.
-- Result: {first seq, the record or false, the member's score or false}.
--@include chat/history/lua/includes/chat.lua
--@include chat/history/lua/includes/runs.lua
local chat, seq, index = open_chat(ARGV[1], 0), tonumber(ARGV[2]), ARGV[3]
local record = record_at(chat, seq)
if index == 'outside_main' then
  return {chat.first, record, run_at(chat.outside_main, 0, seq) and 0 or false}
end
return {chat.first, record, redis.call('ZSCORE', chat[index], ARGV[4])}
