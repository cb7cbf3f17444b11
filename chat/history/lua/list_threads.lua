-- A chat's threads, the one with the latest reply first.
-- KEYS: the chat's keys.  ARGV: chat id, reader, only those that end before this seq, limit.
-- Result: {{root, the seq at which it ends}, ...}.
--@include chat/history/lua/includes/visible.lua
local chat = open_chat(ARGV[1], 0)
if not may(chat, 'r', ARGV[2]) then return refuse('denied') end

local first, threads = first_visible(chat), {}
local ends = redis.call('ZREVRANGEBYSCORE', chat.thread_ends, '(' .. ARGV[3], first,
  'WITHSCORES', 'LIMIT', 0, ARGV[4])
for i = 1, #ends, 2 do
  threads[#threads + 1] = {tonumber(ends[i]), tonumber(ends[i + 1])}
end
return threads
