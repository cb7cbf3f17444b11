-- KEYS: the chat's keys.  ARGV: chat id, a time.
-- Result: {first stored seq, first visible seq, first seq at or after that time, last seq,
--          time of the last record, max age, rule version}.
--@include chat/history/lua/includes/visible.lua
local chat = open_chat(ARGV[1], 0)
return {
  chat.first, first_visible(chat), first_since(chat, tonumber(ARGV[2]), chat.first), chat.last,
  chat.time, chat.max_age, chat.rule_version,
}
