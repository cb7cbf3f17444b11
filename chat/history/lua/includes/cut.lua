--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/indexes.lua
--@include chat/history/lua/includes/kept.lua
-- Sparing a kept record takes about as long as removing this many.
local WORK_OF_SPARING = 20

-- The ranges from `low` to `high` that are left without these seqs, which are in order.
local function ranges_without(seqs, low, high)
  local ranges = {}
  for i = 1, #seqs + 1 do
    local seq = seqs[i] or high + 1
    if seq > low then ranges[#ranges + 1] = {low, seq - 1} end
    low = math.max(low, seq + 1)
  end
  return ranges
end

local function cut_indexes(chat, below, spared, stays)
  local indexes, in_use = {chat.pins, chat.mentions, chat.files, chat.replies, chat.quiet, chat.kept}, {}
  if redis.call('EXISTS', unpack(indexes)) == 0 then return end
  -- Reading first: a key of the wrong type then fails the script before it has changed anything.
  for _, index in ipairs(indexes) do
    if redis.call('ZCOUNT', index, '-inf', below - 1) > 0 then in_use[#in_use + 1] = index end
  end
  for _, member in ipairs(redis.call('ZRANGEBYSCORE', chat.files, '-inf', below - 1)) do
    local file_id, seq = string.match(member, '^(.*):(%d+)')
    if not stays[tonumber(seq)] then release_file(chat, file_id) end
  end
  for _, range in ipairs(ranges_without(spared, 0, below - 1)) do
    for _, index in ipairs(in_use) do redis.call('ZREMRANGEBYSCORE', index, range[1], range[2]) end
  end
  -- A quote is listed under its original, which may outlast it.
  for _, member in ipairs(#spared > 0 and redis.call('ZRANGEBYSCORE', chat.replies, 0, below - 1) or {}) do
    local seq = tonumber(string.sub(member, 2))
    if seq < below and not stays[seq] then redis.call('ZREM', chat.replies, member) end
  end
end

local function cut_threads(chat, below, spared, stays)
  if redis.call('EXISTS', chat.outside_main, chat.thread_ends, chat.threads) == 0 then return end
  local outside = {}
  for _, seq in ipairs(spared) do
    if run_at(chat.outside_main, 0, seq) then outside[#outside + 1] = seq end
  end
  drop_runs_below(chat.outside_main, 0, below)
  for _, seq in ipairs(outside) do add_run(chat.outside_main, 0, seq, seq) end
  drop_replies_below(chat, below, stays)
  drop_followers_below(chat, below)
end

-- Of the kept records below `first`, those that stay: in order, and as a set. Then the seqs that go
-- from the hash, because they are past the ceiling or no longer kept.
local function sort_out_kept(chat, first, kept_below)
  local spared, stays, dropped = {}, {}, {}
  if redis.call('EXISTS', chat.kept, chat.kept_records) == 0 then return spared, stays, dropped end
  spared = kept_between(chat, kept_below, first - 1)
  for _, seq in ipairs(spared) do stays[seq] = true end
  for _, seq in ipairs(redis.call('HKEYS', chat.kept_records)) do
    if not stays[tonumber(seq)] then dropped[#dropped + 1] = tonumber(seq) end
  end
  return spared, stays, dropped
end

-- Takes the records below a seq out of the list, but at most `most`. The kept ones from `kept_below`
-- on move into the hash. The others go, with their index members.
-- Returns how many left the list, and the work done.
local function cut(chat, below, kept_below, most)
  local first = math.max(chat.first, math.min(below, chat.last + 1, chat.first + most))
  local removed = first - chat.first
  local spared, stays, dropped = sort_out_kept(chat, first, kept_below)
  if removed + #dropped == 0 then return 0, 0 end
  local passes_ceiling = kept_below > 0 and #kept_between(chat, 0, math.min(kept_below, first) - 1) > 0

  cut_indexes(chat, first, spared, stays)
  cut_threads(chat, first, spared, stays)
  for _, seq in ipairs(dropped) do
    redis.call('HDEL', chat.kept_records, seq)
    add_to_feed(chat, 'removed', seq, seq)
  end
  for _, seq in ipairs(spared) do
    if seq >= chat.first then redis.call('HSET', chat.kept_records, seq, record_at(chat, seq)) end
  end
  redis.call('LTRIM', chat.history, removed, -1)
  for _, range in ipairs(ranges_without(spared, chat.first, first - 1)) do
    add_to_feed(chat, 'removed', range[1], range[2])
  end
  chat.first = first
  announce(chat, 'T', first)
  -- After a trim a tab holds on to what is marked as kept.
  if passes_ceiling then announce(chat, 'R', 0) end
  save_chat(chat)
  return removed, removed + WORK_OF_SPARING * #spared
end
