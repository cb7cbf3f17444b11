-- Reads single records, leaving out those that are gone.
-- KEYS: the chat's keys.  ARGV: chat id, reader, seqs.
-- Result: {{{seq, record, how many quote it, its thread's summary or false}, ...}, the seqs that
--         there was no room for}.
--@include chat/history/lua/includes/threads.lua
--@include chat/history/lua/includes/visible.lua
--@include chat/storage/lua/slices.lua
local chat = open_chat(ARGV[1], 0)
if not may(chat, 'r', ARGV[2]) then return refuse('denied') end

local first, room, found, left = first_visible(chat), new_room(ROOM_FOR_A_REPLY), {}, {}
for i = 3, #ARGV do
  local seq = tonumber(ARGV[i])
  if room.left <= 0 then
    left[#left + 1] = seq
  elseif is_served(chat, seq, first) then
    local record = record_at(chat, seq)
    fill(room, record)
    found[#found + 1] = {seq, record, count_quotes(chat, seq, first), summarise(chat, seq, first, room)}
  end
end
return {found, left}
