-- Marks single messages as seen, and leaves those between them unread.
-- KEYS: the chat's keys.  ARGV: chat id, user, seqs in order.
-- Result: the new read mark, or 0 if it stays.
--@include chat/history/lua/includes/unread.lua
local chat, user = open_chat(ARGV[1], 0), tonumber(ARGV[2])
if not may(chat, 'r', user) then return refuse('denied') end

local before = read_mark(chat, user)
for i = 3, #ARGV do mark_seen(chat, user, {{first = tonumber(ARGV[i]), last = tonumber(ARGV[i])}}) end
local after = read_mark(chat, user)
return after > before and after or 0
