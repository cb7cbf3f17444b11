--@include chat/history/lua/includes/kept.lua

-- The fields of rule.RuleState.
local function rule_state(chat)
  local rule, notices = unpack(redis.call('HMGET', chat.meta, 'standing', 'rule_notices'))
  local first = first_visible(chat)
  local state = {
    chat.rule_version, rule or '', chat.first, first, chat.last, chat.max_age, chat.kept_max_age,
    notices and cmsgpack.unpack(notices) or {},
  }
  if redis.call('EXISTS', chat.kept, chat.kept_records) == 0 then return state end
  local no_longer_kept = redis.call('HLEN', chat.kept_records) - #kept_between(chat, 0, chat.first - 1)
  for _, field in ipairs({kept_between(chat, 0, chat.last), first_visible_kept(chat, first), no_longer_kept}) do
    state[#state + 1] = field
  end
  return state
end
