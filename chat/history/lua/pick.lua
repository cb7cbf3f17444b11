-- Reads single records, leaving out those that are gone.
-- KEYS: the chat's keys.  ARGV: chat id, reader, seqs.  Result: {{seq, record, replies}, ...}.
--@include chat/history/lua/includes/visible.lua
local chat = open_chat(ARGV[1], 0)
if not may(chat, 'r', ARGV[2]) then return refuse('denied') end

local first, found = first_visible(chat), {}
for i = 3, #ARGV do
  local seq = tonumber(ARGV[i])
  if seq >= first and seq <= chat.last then
    found[#found + 1] = {seq, record_at(chat, seq), redis.call('ZCOUNT', chat.replies, seq, seq)}
  end
end
return found
