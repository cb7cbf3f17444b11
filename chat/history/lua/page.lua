-- Reads a page of all records, of the main view or of one thread. Each begins with what is kept.
-- KEYS: the chat's keys.
-- ARGV: chat id, reader, after (-1: none), before (-1: none), limit, then 'all', 'main' or a root.
-- Result: the fields of read.Page, with only the first few records and summaries if they are long.
--@include chat/history/lua/includes/main_view.lua
--@include chat/history/lua/includes/threads.lua
--@include chat/history/lua/includes/visible.lua
--@include chat/storage/lua/slices.lua
local chat = open_chat(ARGV[1], 0)
if not may(chat, 'r', ARGV[2]) then return refuse('denied') end
local after, before, limit, view = tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5]), ARGV[6]
local first = first_visible(chat)

local function seqs_in_list(low, high, most, newest_first)
  if low > high then return {} end
  if tonumber(view) then return seqs_in_thread(chat, tonumber(view), low, high, most, newest_first) end
  if view == 'main' then return (newest_first and newest_in_main or oldest_in_main)(chat, low, high, most) end
  local seqs = {}
  for i = 1, math.min(most, high - low + 1) do seqs[i] = newest_first and high - i + 1 or low + i - 1 end
  return seqs
end

local function kept_in_view(low, high, most, newest_first)
  local kept, seqs = outliving(chat, first), {}
  if tonumber(view) then
    kept = kept_replies(chat, tonumber(view), first)
    for i, reply in ipairs(kept) do kept[i] = reply.seq end
  end
  for i = 1, #kept do
    local seq = kept[newest_first and #kept + 1 - i or i]
    if seq >= low and seq <= high and not (view == 'main' and run_at(chat.outside_main, 0, seq)) then
      seqs[#seqs + 1] = seq
      if #seqs == most then break end
    end
  end
  return seqs
end

local function seqs_in_view(low, high, most, newest_first)
  if first == 1 or low >= first then return seqs_in_list(math.max(low, first), high, most, newest_first) end
  local function listed(count) return seqs_in_list(first, high, count, newest_first) end
  local function kept(count) return kept_in_view(low, high, count, newest_first) end
  local seqs = (newest_first and listed or kept)(most)
  for _, seq in ipairs(#seqs < most and (newest_first and kept or listed)(most - #seqs) or {}) do
    seqs[#seqs + 1] = seq
  end
  return seqs
end

-- Consecutive seqs are read together.
local function records_at(seqs)
  local records, room = {}, new_room(ROOM_FOR_A_REPLY)
  for i, seq in ipairs(seqs) do
    if room.left <= 0 then break end
    if seq < first then
      records[i] = record_at(chat, seq)
      fill(room, records[i])
    elseif seqs[i + 1] ~= seq + 1 then
      local run = list_items(chat.history, seqs[#records + 1] - chat.first, i - #records, 1, room)
      for _, record in ipairs(run) do records[#records + 1] = record end
    end
  end
  return records
end

local low, high = after + 1, before < 0 and chat.last or math.min(chat.last, before - 1)
local seqs = seqs_in_view(low, high, limit, after < 0)
table.sort(seqs)
low, high = seqs[1] or low, seqs[#seqs] or high

local quoted, roots = {}, {}
for _, seq in ipairs(seqs) do
  if seq >= first then break end
  for _ = 1, count_quotes(chat, seq, first) do quoted[#quoted + 1] = seq end
  if not tonumber(view) then roots[#roots + 1] = seq end
end
if #seqs > 0 and high >= first then
  local from = math.max(low, first)
  local quotes = redis.call('ZRANGEBYSCORE', chat.replies, from, high, 'WITHSCORES')
  for i = 2, #quotes, 2 do quoted[#quoted + 1] = tonumber(quotes[i]) end
  for _, root in ipairs(tonumber(view) and {} or roots_between(chat, from, high)) do roots[#roots + 1] = root end
end
return {
  first, chat.last, chat.revision, chat.max_age, seqs, records_at(seqs), quoted,
  roots, summarise_while_room(chat, roots, first),
  #seqs_in_view(1, math.min(low - 1, chat.last), 1, true), #seqs_in_view(high + 1, chat.last, 1),
  first_visible_kept(chat, first), chat.kept_max_age,
}
