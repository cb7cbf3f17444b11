-- Makes a chat's access set match MySQL. Joins and leaves go out in order with its messages.
-- KEYS: the chat's keys.
-- ARGV: chat id, 1 to grant as well as revoke, 1 if the list is whole,
--       1 unless the chat is a channel ('': it is gone), then (user, 'rw', 'r' or '').
--@include chat/history/lua/includes/unread.lua
--@include chat/history/lua/includes/feed.lua
local chat = open_chat(ARGV[1], 0)
local grant, whole = ARGV[2] == '1', ARGV[3] == '1'
if grant and ARGV[4] ~= '' then redis.call('HSET', chat.meta, 'personal', ARGV[4]) end

local rights, joined = {}, {}
if whole then
  for _, member in ipairs(redis.call('SMEMBERS', chat.access)) do
    if member ~= 'built' then rights[string.sub(member, 2)] = '' end
  end
end
for i = 5, #ARGV, 2 do rights[ARGV[i]] = ARGV[i + 1] end

for user, granted in pairs(rights) do
  if granted ~= 'rw' then redis.call('SREM', chat.access, 'w' .. user) end
  if granted == '' and redis.call('SREM', chat.access, 'r' .. user) == 1 then
    forget_reader(chat, tonumber(user))
    publish('L', chat.id, 0, user, '', '')
  end
  if grant and granted == 'rw' then redis.call('SADD', chat.access, 'w' .. user) end
  if grant and granted ~= '' and redis.call('SADD', chat.access, 'r' .. user) == 1 then
    -- What was said before somebody joined is not unread for them.
    if redis.call('HSETNX', chat.read, user, chat.last) == 1 then joined[#joined + 1] = user end
    publish('J', chat.id, 0, user, '', '')
  end
end
if #joined > 0 then add_to_feed(chat, 'joined', chat.last + 1, chat.last, table.concat(joined, ' ')) end
if grant and whole and next(rights) then redis.call('SADD', chat.access, 'built') end
