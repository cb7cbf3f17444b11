-- Stores a chat's rule and posts its notice, in one step: one change gives one notice.
-- KEYS: the chat's keys.
-- ARGV: chat id, the rule version that the caller read, the rule, max age (0: none),
--       the same for kept records, then optionally a notice's kind, body and index members.
-- Result: the fields of rule.RuleState.
--@include chat/history/lua/includes/push.lua
--@include chat/history/lua/includes/rule_state.lua
--@include chat/history/lua/includes/set_max_age.lua
local chat = open_chat(ARGV[1], 0)
if chat.rule_version ~= tonumber(ARGV[2]) then return refuse('rule changed') end

-- If history has lost its start under the outgoing rule, that is what its top will name.
local old_rule, old_from, old_notices =
  unpack(redis.call('HMGET', chat.meta, 'standing', 'standing_from', 'rule_notices'))
local first = first_visible(chat)
if old_rule and first > (tonumber(old_from) or 1) then
  redis.call('HSET', chat.meta, 'removed_under', old_rule)
end
redis.call('HSET', chat.meta, 'standing', ARGV[3], 'standing_from', first)

set_max_age(chat, tonumber(ARGV[4]), tonumber(ARGV[5]))
if ARGV[6] then
  push(chat, ARGV[6], {{0, ARGV[7], ARGV[8]}})
  save_chat(chat)
  local notices = {}
  for _, seq in ipairs(old_notices and cmsgpack.unpack(old_notices) or {}) do
    if seq >= chat.first then notices[#notices + 1] = seq end
  end
  notices[#notices + 1] = chat.last
  redis.call('HSET', chat.meta, 'rule_notices', cmsgpack.pack(notices))
end
return rule_state(chat)
