-- Kept records are served after the rest has expired or been trimmed, up to the site's ceiling.
-- `first` is always the chat's first visible seq.
--@include chat/history/lua/includes/visible.lua

local function kept_between(chat, low, high)
  local seqs = redis.call('ZRANGEBYSCORE', chat.kept, low, high)
  for i, member in ipairs(seqs) do seqs[i] = tonumber(string.sub(member, 2)) end
  return seqs
end

-- How many of these seqs, which are in order, are from before a time.
local function count_older(chat, seqs, time)
  local low, high = 0, #seqs
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if time_of(record_at(chat, seqs[middle])) < time then low = middle else high = middle - 1 end
  end
  return low
end

-- Kept records below this seq have outlived the ceiling.
local function first_visible_kept(chat, first)
  if chat.kept_max_age == 0 then return chat.kept_hidden_below end
  local seqs = kept_between(chat, chat.kept_hidden_below, first - 1)
  local expired = seqs[count_older(chat, seqs, now_ms() - chat.kept_max_age * 1000)]
  return expired and expired + 1 or chat.kept_hidden_below
end

-- The seqs below `first` that are served, in order and as a set. A script reads them once.
local function outliving(chat, first)
  if not chat.outliving then
    local seqs = first > 1 and kept_between(chat, first_visible_kept(chat, first), first - 1) or {}
    chat.outliving, chat.outlives = seqs, {}
    for _, seq in ipairs(seqs) do chat.outlives[seq] = true end
  end
  return chat.outliving, chat.outlives
end

local function is_served(chat, seq, first)
  if seq >= first then return seq <= chat.last end
  return select(2, outliving(chat, first))[seq] or false
end

local function count_quotes(chat, seq, first)
  if seq >= first then return redis.call('ZCOUNT', chat.replies, seq, seq) end
  local count = 0
  for _, member in ipairs(redis.call('ZRANGEBYSCORE', chat.replies, seq, seq)) do
    if is_served(chat, tonumber(string.sub(member, 2)), first) then count = count + 1 end
  end
  return count
end
