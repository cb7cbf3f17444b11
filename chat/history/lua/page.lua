-- Reads consecutive records.
-- KEYS: the chat's keys.  ARGV: chat id, reader, after (-1: none), before (-1: none), limit.
-- Result: {first visible seq, last seq, revision, max age, seq of the first record, records,
--          the seq that each reply to one of them answers}.
--@include chat/history/lua/includes/visible.lua
local chat = open_chat(ARGV[1], 0)
if not may(chat, 'r', ARGV[2]) then return refuse('denied') end
local after, before, limit = tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])

local first = first_visible(chat)
local low = math.max(first, after + 1)
local high = before < 0 and chat.last or math.min(chat.last, before - 1)
if after < 0 then low = math.max(low, high - limit + 1) else high = math.min(high, low + limit - 1) end

local records, answered = {}, {}
if low <= high then
  records = redis.call('LRANGE', chat.history, low - chat.first, high - chat.first)
  local replies = redis.call('ZRANGEBYSCORE', chat.replies, low, high, 'WITHSCORES')
  for i = 2, #replies, 2 do answered[i / 2] = tonumber(replies[i]) end
end
return {first, chat.last, chat.revision, chat.max_age, math.min(low, chat.last + 1), records, answered}
