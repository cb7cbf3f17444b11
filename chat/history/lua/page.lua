-- Reads a page of all records, of the main view or of one thread.
-- KEYS: the chat's keys.
-- ARGV: chat id, reader, after (-1: none), before (-1: none), limit, then 'all', 'main' or a root.
-- Result: the fields of read.Page.
--@include chat/history/lua/includes/main_view.lua
--@include chat/history/lua/includes/threads.lua
--@include chat/history/lua/includes/visible.lua
local chat = open_chat(ARGV[1], 0)
if not may(chat, 'r', ARGV[2]) then return refuse('denied') end
local after, before, limit, view = tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5]), ARGV[6]

local function seqs_in_view(low, high, most, newest_first)
  if low > high then return {} end
  if tonumber(view) then return seqs_in_thread(chat, tonumber(view), low, high, most, newest_first) end
  if view == 'main' then return (newest_first and newest_in_main or oldest_in_main)(chat, low, high, most) end
  local seqs = {}
  for i = 1, math.min(most, high - low + 1) do seqs[i] = newest_first and high - i + 1 or low + i - 1 end
  return seqs
end

-- One call for each run of consecutive seqs.
local function records_at(seqs)
  local records = {}
  for i, seq in ipairs(seqs) do
    if seqs[i + 1] ~= seq + 1 then
      local run = redis.call('LRANGE', chat.history, seqs[#records + 1] - chat.first, seq - chat.first)
      for _, record in ipairs(run) do records[#records + 1] = record end
    end
  end
  return records
end

local first = first_visible(chat)
local low = math.max(first, after + 1)
local high = before < 0 and chat.last or math.min(chat.last, before - 1)
local seqs = seqs_in_view(low, high, limit, after < 0)
table.sort(seqs)
low, high = seqs[1] or low, seqs[#seqs] or high

local quoted, summaries = {}, {}
if #seqs > 0 then
  local quotes = redis.call('ZRANGEBYSCORE', chat.replies, low, high, 'WITHSCORES')
  for i = 2, #quotes, 2 do quoted[i / 2] = tonumber(quotes[i]) end
  for i, root in ipairs(tonumber(view) and {} or roots_between(chat, low, high)) do
    summaries[i] = {root, summarise(chat, root, first)}
  end
end
return {
  first, chat.last, chat.revision, chat.max_age, seqs, records_at(seqs), quoted, summaries,
  #seqs_in_view(first, math.min(low - 1, chat.last), 1, true),
  #seqs_in_view(math.max(high + 1, first), chat.last, 1),
}
