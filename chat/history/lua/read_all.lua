-- Marks a chat and all its threads as read.
-- KEYS: the chat's keys.  ARGV: chat id, user.
-- Result: the fields of read_marks.Before, or false if there was nothing to mark.
--@include chat/history/lua/includes/unread.lua
local chat, user = open_chat(ARGV[1], 0), tonumber(ARGV[2])
local read, roots = read_mark(chat, user), threads_with_news(chat, user, -1)
if not may(chat, 'r', user) or (read >= chat.last and #roots == 0) then return false end

local seen, threads = {}, {}
for i, run in ipairs(runs_from(chat.seen, user, 0, -1)) do seen[i] = {run.first, run.last} end
for i, root in ipairs(roots) do threads[i] = {root, change_follower(chat, root, user, CAUGHT_UP)} end
move_read_mark(chat, user, chat.last)
return {read, chat.last, seen, threads}
