-- Removes the records below a seq, but no more than a batch.
-- KEYS: the chat's keys.  ARGV: chat id, seq, rule version (-1: any), batch size.
-- Result: {records removed, 1 if more remain below the seq}.
--@include chat/history/lua/includes/cut.lua
local chat = open_chat(ARGV[1], 0)
local below, rule_version = tonumber(ARGV[2]), tonumber(ARGV[3])
if rule_version >= 0 and rule_version ~= chat.rule_version then return refuse('rule changed') end

local removed = cut(chat, below, tonumber(ARGV[4]))
return {removed, chat.first < math.min(below, chat.last + 1) and 1 or 0}
