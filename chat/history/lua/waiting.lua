-- A member's unread mentions, and the unread replies in the threads that they follow.
-- KEYS: the chat's keys.  ARGV: chat id, user, 1 for all else that is unread as well, limit.
-- Result: the newest, each as {time, seq, 1 if it is a mention, 1 if it is unread in a thread}.
--         The time is false where there was no room to read the record.
--@include chat/history/lua/includes/main_view.lua
--@include chat/history/lua/includes/unread.lua
--@include chat/storage/lua/slices.lua
local chat, user, limit = open_chat(ARGV[1], 0), tonumber(ARGV[2]), tonumber(ARGV[4])
if not may(chat, 'r', user) then return {} end

local from = math.max(read_mark(chat, user) + 1, first_visible(chat))
local replies, earliest_reply = unread_in_threads(chat, user)
local mentioned = mentions_of(chat, user, math.min(from, earliest_reply))

local in_thread = {}
for seq in pairs(mentioned) do
  if seq >= from and is_unread(chat, user, seq) then in_thread[seq] = 0 end
end
local high, wanted = chat.last, ARGV[3] == '1' and math.min(limit, count_unread(chat, user, from)) or 0
while wanted > 0 and high >= from do
  local seqs = newest_in_main(chat, from, high, wanted)
  for _, seq in ipairs(seqs) do
    if is_unread(chat, user, seq) then in_thread[seq], wanted = 0, wanted - 1 end
  end
  local oldest = seqs[#seqs] or from
  local seen = run_at(chat.seen, user, oldest)
  high = (seen and seen.first or oldest) - 1
end
for _, seqs in pairs(replies) do
  for _, seq in ipairs(seqs) do in_thread[seq] = 1 end
end

local seqs, found, room = {}, {}, new_room(ROOM_FOR_A_REPLY)
for seq in pairs(in_thread) do seqs[#seqs + 1] = seq end
table.sort(seqs, function(a, b) return a > b end)
for i = 1, math.min(limit, #seqs) do
  local seq = seqs[i]
  local record = room.left > 0 and record_at(chat, seq)
  if record then fill(room, record) end
  found[i] = {record and time_of(record), seq, mentioned[seq] and 1 or 0, in_thread[seq]}
end
return found
