-- How far a member has read. What is pruned, expired or deleted is not unread.
-- KEYS: the chat's keys.  ARGV: chat id, user, the other person of a direct chat (or 0).
-- Result: the fields of read_marks.ReadState.
--@include chat/history/lua/includes/unread.lua
local chat, user = open_chat(ARGV[1], 0), tonumber(ARGV[2])
local marks = redis.call('HMGET', chat.read, user, ARGV[3])
local read = tonumber(marks[1]) or 0

local from = read < chat.last and math.max(read + 1, first_visible(chat)) or chat.last + 1
local unread = count_unread(chat, user, from)
local replies, earliest_reply = unread_in_threads(chat, user)
local mentioned = (unread > 0 or next(replies)) and mentions_of(chat, user, math.min(from, earliest_reply)) or {}

local mentions, roots, thread_mentions = 0, {}, 0
for seq in pairs(mentioned) do
  if seq >= from and is_unread(chat, user, seq) then mentions = mentions + 1 end
end
for root, seqs in pairs(replies) do
  roots[#roots + 1] = tonumber(root)
  for _, seq in ipairs(seqs) do
    if mentioned[seq] then thread_mentions = thread_mentions + 1 end
  end
end
table.sort(roots)
return {unread, mentions, read, chat.last, chat.time, tonumber(marks[2]) or 0, roots, thread_mentions}
