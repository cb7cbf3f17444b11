-- Reads single records, leaving out those that are gone.
-- KEYS: the chat's keys.  ARGV: chat id, reader, seqs.
-- Result: {{seq, record, how many quote it, its thread's summary or false}, ...}.
--@include chat/history/lua/includes/threads.lua
--@include chat/history/lua/includes/visible.lua
local chat = open_chat(ARGV[1], 0)
if not may(chat, 'r', ARGV[2]) then return refuse('denied') end

local first, found = first_visible(chat), {}
for i = 3, #ARGV do
  local seq = tonumber(ARGV[i])
  if is_served(chat, seq, first) then
    local quotes = count_quotes(chat, seq, first)
    found[#found + 1] = {seq, record_at(chat, seq), quotes, summarise(chat, seq, first)}
  end
end
return found
