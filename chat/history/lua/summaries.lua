-- KEYS: the chat's keys.  ARGV: chat id, roots.  Result: each one's summary, or false.
--@include chat/history/lua/includes/threads.lua
--@include chat/history/lua/includes/visible.lua
local chat = open_chat(ARGV[1], 0)
local first, summaries = first_visible(chat), {}
for i = 2, #ARGV do summaries[i - 1] = summarise(chat, tonumber(ARGV[i]), first) end
return summaries
