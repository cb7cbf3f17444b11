-- Where a member stands in a thread.
-- KEYS: the chat's keys.  ARGV: chat id, user, root.
-- Result: {1 if they follow it, unread replies, the seq up to which they have read}.
--@include chat/history/lua/includes/unread.lua
local chat, user, root = open_chat(ARGV[1], 0), tonumber(ARGV[2]), tonumber(ARGV[3])
local state = followers_of(chat, root)[user] or LEFT
local unread = unread_replies(chat, root, user, state, first_visible(chat))
local last = seqs_in_thread(chat, root, 0, chat.last, 1, true)[1] or root
return {state == LEFT and 0 or 1, #unread, unread[1] and unread[1] - 1 or last}
