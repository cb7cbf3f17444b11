-- Moves a member's read mark forward, never back and never past the last record.
-- KEYS: the chat's keys.  ARGV: chat id, user, seq.  Result: the new mark, or 0 if it stays.
--@include chat/history/lua/includes/chat.lua
local chat = open_chat(ARGV[1], 0)
if not may(chat, 'r', ARGV[2]) then return refuse('denied') end

local seq = math.min(tonumber(ARGV[3]), chat.last)
if seq <= (tonumber(redis.call('HGET', chat.read, ARGV[2])) or 0) then return 0 end
redis.call('HSET', chat.read, ARGV[2], seq)
return seq
