-- Reads the rule and the ends of several chats of one shard.
-- KEYS: each chat's history, meta, kept and kept_records keys.
-- Result: for each chat, the fields of rule.RuleState, or the text of its error.
--@include chat/history/lua/includes/rule_state.lua
local function state_at(offset)
  -- Reading takes only the first four of a chat's keys.
  return rule_state(open_chat(0, offset))
end

local states = {}
for offset = 0, #KEYS - 1, 4 do
  local ok, state = pcall(state_at, offset)
  states[#states + 1] = ok and state or tostring(state)
end
return states
