-- Puts back what read_all.lua replaced.
-- KEYS: the chat's keys.  ARGV: chat id, user, its result as msgpack.
--@include chat/history/lua/includes/unread.lua
local chat, user = open_chat(ARGV[1], 0), tonumber(ARGV[2])
if not may(chat, 'r', user) then return end
local read, last, seen, threads = unpack(cmsgpack.unpack(ARGV[3]))

redis.call('HSET', chat.read, user, math.min(read, read_mark(chat, user)))
for _, run in ipairs(seen) do add_run(chat.seen, user, run[1], run[2]) end
add_own_runs(chat, user, last + 1)
for _, thread in ipairs(threads) do
  local root, first_unread = unpack(thread)
  local state = redis.call('HEXISTS', chat.followers, root) == 1 and followers_of(chat, root)[user]
  if state and state ~= LEFT then change_follower(chat, root, user, earliest_unread(state, first_unread)) end
end
