-- Reads records for an archive, also those that have expired and are no longer served.
-- KEYS: the chat's keys.  ARGV: chat id, first seq, how many.
-- Result: the records, or only the first few if they are long.
--@include chat/history/lua/includes/chat.lua
--@include chat/storage/lua/slices.lua
local chat = open_chat(ARGV[1], 0)
if tonumber(ARGV[2]) < chat.first then return refuse('moved') end
return list_items(chat.history, ARGV[2] - chat.first, tonumber(ARGV[3]), 1, new_room(ROOM_FOR_A_REPLY))
