-- Changes where a member stands in a thread.
-- KEYS: the chat's keys.
-- ARGV: chat id, user, root, then 'follow', 'leave', 'forget', or 'read' or 'unread' and a seq.
-- Result: 1 if that changed anything.
--@include chat/history/lua/includes/unread.lua
local chat = open_chat(ARGV[1], 0)
local user, root, change, seq = tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4], tonumber(ARGV[5])
if change ~= 'forget' and not may(chat, 'r', user) then return refuse('denied') end

local before = followers_of(chat, root)[user]
local after = before
if change == 'follow' then
  after = math.max(before or CAUGHT_UP, CAUGHT_UP)
elseif change == 'leave' then
  after = LEFT
elseif change == 'forget' then
  after = nil
elseif change == 'unread' then
  after = earliest_unread(before, seq)
elseif before and before > 0 and seq >= before then
  after = CAUGHT_UP
  for _, reply in ipairs(replies_between(chat, root, COUNTED, seq + 1, chat.last, REPLIES_SEARCHED)) do
    if reply.author ~= user then after = reply.seq break end
  end
end
if after == before then return 0 end

change_follower(chat, root, user, after)
tell_follower(chat, root, user)
return 1
