-- Removes the records below a seq in several chats of one shard, but no more than a batch in all.
-- KEYS: the keys of each chat.
-- ARGV: batch size, then for each chat its id, the seq, a rule version (-1: any),
--       and the seq below which kept records go too.
-- Result, for each chat: {records taken out of the list, 1 if more remain below the seq}, or its error.
--@include chat/history/lua/includes/cut.lua
local allowance = tonumber(ARGV[1])

local function trim(offset, chat_id, below, rule_version, kept_below)
  if allowance <= 0 then return {0, 1} end
  local chat = open_chat(chat_id, offset)
  if rule_version >= 0 and rule_version ~= chat.rule_version then return refuse('rule changed') end
  local removed, work = cut(chat, below, kept_below, allowance)
  allowance = allowance - work
  return {removed, chat.first < math.min(below, chat.last + 1) and 1 or 0}
end

local results = {}
for place = 0, #KEYS / CHAT_KEYS - 1 do
  local chat_id, below, rule_version, kept_below = unpack(ARGV, 2 + 4 * place, 5 + 4 * place)
  local ok, result = pcall(trim, place * CHAT_KEYS, chat_id,
    tonumber(below), tonumber(rule_version), tonumber(kept_below))
  results[place + 1] = (ok or type(result) == 'table') and result or redis.error_reply(result)
end
return results
