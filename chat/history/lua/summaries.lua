-- KEYS: the chat's keys.  ARGV: chat id, roots.  Result: each one's summary or false, while there is room.
--@include chat/history/lua/includes/threads.lua
--@include chat/history/lua/includes/visible.lua
local chat = open_chat(ARGV[1], 0)
local roots = {}
for i = 2, #ARGV do roots[i - 1] = ARGV[i] end
return summarise_while_room(chat, roots, first_visible(chat))
