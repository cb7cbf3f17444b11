-- Stores a chat's standing and posts its notice, in one step: one change gives one notice.
-- KEYS: the chat's keys.
-- ARGV: chat id, the rule version that the caller read, standing, max age (0: none),
--       then optionally a notice's kind, body and marks.
-- Result: the new rule version.
--@include chat/history/lua/includes/push.lua
--@include chat/history/lua/includes/set_max_age.lua
local chat = open_chat(ARGV[1], 0)
if chat.rule_version ~= tonumber(ARGV[2]) then return refuse('rule changed') end

-- If history has lost its start under the outgoing standing, that is what its top will name.
local old = redis.call('HMGET', chat.meta, 'standing', 'standing_from')
local first = first_visible(chat)
if old[1] and first > (tonumber(old[2]) or 1) then
  redis.call('HSET', chat.meta, 'removed_under', old[1])
end
redis.call('HSET', chat.meta, 'standing', ARGV[3], 'standing_from', first)

set_max_age(chat, tonumber(ARGV[4]))
if ARGV[5] then
  push(chat, ARGV[5], {{0, ARGV[6], ARGV[7]}})
  save_chat(chat)
end
return chat.rule_version
