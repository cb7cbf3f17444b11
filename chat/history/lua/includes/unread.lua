-- What a member has not seen: the records after their read mark that are neither `quiet` nor in
-- one of their runs in `seen`, which holds their own messages and those dealt with in the inbox.
--@include chat/storage/lua/slices.lua
--@include chat/history/lua/includes/runs.lua
--@include chat/history/lua/includes/followers.lua
--@include chat/history/lua/includes/visible.lua
-- A program that only writes never reads, and would add runs for ever.
local MAX_SEEN_RUNS = 1000
local MENTIONS_SEARCHED, THREADS_SEARCHED, OWN_SEARCHED = 1000, 200, 2000

local function read_mark(chat, user)
  return tonumber(redis.call('HGET', chat.read, user)) or 0
end

local function count_not_quiet(chat, first, last)
  return last - first + 1 - redis.call('ZCOUNT', chat.quiet, first, last)
end

local function count_unread(chat, user, from)
  if from > chat.last then return 0 end
  local unread = count_not_quiet(chat, from, chat.last)
  for _, run in ipairs(runs_from(chat.seen, user, from, -1)) do
    unread = unread - count_not_quiet(chat, math.max(run.first, from), run.last)
  end
  return unread
end

-- For a seq after the read mark.
local function is_unread(chat, user, seq)
  return not redis.call('ZSCORE', chat.quiet, ':' .. seq) and not run_at(chat.seen, user, seq)
end

-- Returns the new mark, which also passes what was seen right after `seq`.
local function move_read_mark(chat, user, seq)
  local next_run = run_at(chat.seen, user, seq + 1)
  if next_run then seq = next_run.last end
  drop_runs_below(chat.seen, user, seq + 1)
  redis.call('HSET', chat.read, user, seq)
  return seq
end

-- Marks these runs as seen, and nothing before them. Only the first may touch an earlier run.
local function mark_seen(chat, user, runs)
  local read, first, last = read_mark(chat, user), runs[1].first, runs[1].last
  local follows_mark = read + 1 >= first
  if not follows_mark and count_runs(chat.seen, user) == 0 then
    local from = math.max(read + 1, first_visible(chat))
    follows_mark = from >= first or count_not_quiet(chat, from, first - 1) == 0
  end
  if not follows_mark then
    add_run(chat.seen, user, first, last)
  elseif last > read then
    move_read_mark(chat, user, last)
  end
  if follows_mark and #runs == 1 then return end
  add_separate_runs(chat.seen, user, {unpack(runs, 2)})
  keep_newest_runs(chat.seen, user, MAX_SEEN_RUNS)
end

-- Each author's runs among the records from `seq` on.
local function runs_by_author(records, seq)
  local by_author, run, previous = {}, nil, nil
  for i, record in ipairs(records) do
    local author = author_of(record)
    if author ~= previous then
      run, previous = {first = seq + i - 1}, author
      by_author[author] = by_author[author] or {}
      table.insert(by_author[author], run)
    end
    run.last = seq + i - 1
  end
  by_author[0] = nil
  return by_author
end

-- For a read mark that has gone back. Further back than a search goes, they count as unread.
local function add_own_runs(chat, user, from)
  local count = math.min(OWN_SEARCHED, chat.last + 1 - math.max(from, chat.first))
  local newest = list_items(chat.history, chat.last - chat.first, count, -1, new_room(ROOM_FOR_A_BATCH))
  local records = {}
  for i = 1, #newest do records[i] = newest[#newest + 1 - i] end
  for _, run in ipairs(runs_by_author(records, chat.last + 1 - #records)[user] or {}) do
    add_run(chat.seen, user, run.first, run.last)
  end
end

-- The set of seqs, from `from` on, that mention the user or everybody.
local function mentions_of(chat, user, from)
  local seqs = {}
  local newest = redis.call('ZREVRANGEBYSCORE', chat.mentions, '+inf', from, 'LIMIT', 0, MENTIONS_SEARCHED)
  for _, member in ipairs(newest) do
    local who, seq = string.match(member, '^(%d+):(%d+)')
    if who == '0' or tonumber(who) == user then seqs[tonumber(seq)] = true end
  end
  if #newest < MENTIONS_SEARCHED then return seqs end
  -- Mentions of a large group fill that many at once, so the newest messages are asked one by one.
  for seq = math.max(from, chat.last - MENTIONS_SEARCHED + 1), chat.last do
    local scores = redis.call('ZMSCORE', chat.mentions, user .. ':' .. seq, '0:' .. seq)
    if scores[1] or scores[2] then seqs[seq] = true end
  end
  return seqs
end

-- Oldest first. A reply of one's own is unread only when it was marked so.
local function unread_replies(chat, root, user, first_unread, first)
  local seqs, from = {}, math.max(first_unread, first)
  if first_unread <= 0 then return seqs end
  for _, reply in ipairs(replies_between(chat, root, COUNTED, from, chat.last, REPLIES_SEARCHED)) do
    if reply.author ~= user or reply.seq == first_unread then seqs[#seqs + 1] = reply.seq end
  end
  return seqs
end

-- The user's unread replies by root, and the earliest of them all.
local function unread_in_threads(chat, user)
  local by_root, earliest, first = {}, chat.last + 1, nil
  for _, root in ipairs(threads_with_news(chat, user, THREADS_SEARCHED)) do
    first = first or first_visible(chat)
    local seqs = unread_replies(chat, root, user, followers_of(chat, root)[user] or 0, first)
    if #seqs > 0 then by_root[root], earliest = seqs, math.min(earliest, seqs[1]) end
  end
  return by_root, earliest
end

local function forget_reader(chat, user)
  redis.call('HDEL', chat.read, user)
  drop_runs_from(chat.seen, user, 0)
  for _, root in ipairs(threads_with_news(chat, user, -1)) do change_follower(chat, root, user, nil) end
end
