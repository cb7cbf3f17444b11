--@include chat/history/lua/includes/visible.lua

-- The fields of rule.RuleState.
local function rule_state(chat)
  local rule, notices = unpack(redis.call('HMGET', chat.meta, 'standing', 'rule_notices'))
  return {
    chat.rule_version, rule or '', chat.first, first_visible(chat), chat.last, chat.max_age,
    notices and cmsgpack.unpack(notices) or {},
  }
end
