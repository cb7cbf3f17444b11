-- What each of several people has read of the main view, from one seq on.
-- KEYS: the chat's keys.  ARGV: chat id, that seq, users.
-- Result: for each, {read mark, {first, last} of each run seen after it}, or false without access.
--@include chat/history/lua/includes/unread.lua
local chat, from, found = open_chat(ARGV[1], 0), tonumber(ARGV[2]), {}
for i = 3, #ARGV do
  local user = tonumber(ARGV[i])
  local marks = may(chat, 'r', user) and {read_mark(chat, user)}
  for _, run in ipairs(marks and runs_from(chat.seen, user, from, -1) or {}) do
    marks[#marks + 1] = {run.first, run.last}
  end
  found[i - 2] = marks
end
return found
