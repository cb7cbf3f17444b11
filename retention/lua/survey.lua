-- Reads where several chats of one shard stand.
-- KEYS: each chat's history and meta keys.
-- Result: for each chat, the fields of state.State, or the text of its error.
--@include chat/history/lua/includes/visible.lua
local function survey(offset)
  -- Reading takes only the first two of a chat's keys.
  local chat = open_chat(0, offset)
  local standing = redis.call('HGET', chat.meta, 'standing') or ''
  return {chat.rule_version, standing, chat.first, first_visible(chat), chat.last, chat.max_age}
end

local states = {}
for offset = 0, #KEYS - 1, 2 do
  local ok, state = pcall(survey, offset)
  states[#states + 1] = ok and state or tostring(state)
end
return states
