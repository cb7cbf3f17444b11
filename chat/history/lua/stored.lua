-- Reads records for an archive, also those that have expired and are no longer served.
-- KEYS: the chat's keys.  ARGV: chat id, first seq, last seq.  Result: the records.
--@include chat/history/lua/includes/chat.lua
local chat = open_chat(ARGV[1], 0)
if tonumber(ARGV[2]) < chat.first then return refuse('moved') end
return redis.call('LRANGE', chat.history, ARGV[2] - chat.first, ARGV[3] - chat.first)
