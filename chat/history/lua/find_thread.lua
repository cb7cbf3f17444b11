-- What is left of a seq that somebody names as a thread.
-- KEYS: the chat's keys.  ARGV: chat id, reader, seq.
-- Result: {its record or false, 0 unless it has replies, the chat's last seq}.
--@include chat/history/lua/includes/threads.lua
--@include chat/history/lua/includes/visible.lua
local chat, seq = open_chat(ARGV[1], 0), tonumber(ARGV[3])
-- A chat from before threads lacks `personal`. The refusal has its access projected anew.
if not may(chat, 'r', ARGV[2]) or redis.call('HEXISTS', chat.meta, 'personal') == 0 then
  return refuse('denied')
end

local first = first_visible(chat)
local record = is_served(chat, seq, first) and record_at(chat, seq)
local replies = #seqs_in_thread(chat, seq, first, chat.last, 1) + #kept_replies(chat, seq, first)
return {record, replies, chat.last}
