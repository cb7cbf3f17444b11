-- KEYS: the chat's keys.  ARGV: chat id, seconds (0: none).  Result: the new rule version.
--@include chat/history/lua/includes/set_max_age.lua
local chat = open_chat(ARGV[1], 0)
set_max_age(chat, tonumber(ARGV[2]), 0)
return chat.rule_version
