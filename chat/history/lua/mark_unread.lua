-- Makes a message unread again, and with it all that others have written since.
-- KEYS: the chat's keys.  ARGV: chat id, user, seq.
--@include chat/history/lua/includes/unread.lua
local chat, user, seq = open_chat(ARGV[1], 0), tonumber(ARGV[2]), tonumber(ARGV[3])
if not may(chat, 'r', user) then return refuse('denied') end

redis.call('HSET', chat.read, user, math.min(read_mark(chat, user), seq - 1))
drop_runs_from(chat.seen, user, seq)
add_own_runs(chat, user, seq + 1)
