-- Moves a member's read mark forward, never back and never past the last record.
-- KEYS: the chat's keys.  ARGV: chat id, user, seq.  Result: the new mark, or 0 if it stays.
--@include chat/history/lua/includes/unread.lua
local chat, user = open_chat(ARGV[1], 0), tonumber(ARGV[2])
if not may(chat, 'r', user) then return refuse('denied') end

local seq = math.min(tonumber(ARGV[3]), chat.last)
if seq <= read_mark(chat, user) then return 0 end
return move_read_mark(chat, user, seq)
