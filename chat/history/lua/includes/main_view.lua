-- The main view is every record outside the runs of `outside_main`, whose one owner is 0.
--@include chat/history/lua/includes/runs.lua

local function oldest_in_main(chat, low, high, limit)
  local seqs, seq = {}, low
  local runs = runs_from(chat.outside_main, 0, low, limit + 1)
  runs[#runs + 1] = {first = high + 1, last = high}
  for _, run in ipairs(runs) do
    for shown = seq, math.min(run.first - 1, high, seq + limit - #seqs - 1) do
      seqs[#seqs + 1] = shown
    end
    seq = run.last + 1
  end
  return seqs
end

-- Newest first.
local function newest_in_main(chat, low, high, limit)
  local last_run = run_at(chat.outside_main, 0, high)
  local seqs, seq = {}, last_run and last_run.first - 1 or high
  local runs = runs_before(chat.outside_main, 0, seq, limit)
  runs[#runs + 1] = {first = low, last = low - 1}
  for _, run in ipairs(runs) do
    for shown = seq, math.max(run.last + 1, low, seq - limit + #seqs + 1), -1 do
      seqs[#seqs + 1] = shown
    end
    seq = math.min(seq, run.first - 1)
  end
  return seqs
end
