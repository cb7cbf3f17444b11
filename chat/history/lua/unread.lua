-- How far a member has read. What is pruned, expired or deleted is not unread.
-- KEYS: the chat's keys.  ARGV: chat id, user, the other person of a direct chat (or 0).
-- Result: {unread, unread mentions, read seq, last seq, last time, the other's read seq}.
--@include chat/history/lua/includes/visible.lua
local MENTIONS_SEARCHED = 1000
local chat = open_chat(ARGV[1], 0)
local marks = redis.call('HMGET', chat.read, ARGV[2], ARGV[3])
local read = tonumber(marks[1]) or 0

local unread, mentions = 0, 0
if read < chat.last then
  local from = math.max(read + 1, first_visible(chat))
  unread = chat.last - from + 1 - redis.call('ZCOUNT', chat.quiet, from, '+inf')
  local newest = redis.call('ZREVRANGEBYSCORE', chat.mentions, '+inf', from, 'LIMIT', 0, MENTIONS_SEARCHED)
  for _, member in ipairs(newest) do
    local who = string.match(member, '^%d+')
    if who == ARGV[2] or who == '0' then mentions = mentions + 1 end
  end
end
return {unread, mentions, read, chat.last, chat.time, tonumber(marks[2]) or 0}
