-- Each thread's replies. All scores in `threads` are 0: the members' bytes sort them.
--@include chat/history/lua/includes/kept.lua
--@include chat/storage/lua/slices.lua
local REPLY = '>I6c1I6I4' -- root, state, seq, author
-- Tombstones and notices sort apart from texts, so that one call counts a thread.
local COUNTED, UNCOUNTED = 'c', 'u'
local LATEST_AUTHORS = 30

local function reply_bound(root, state, seq)
  return struct.pack('>I6c1I6', root, state, seq)
end

local function reply_member(chat, root, state, seq)
  return struct.pack(REPLY, root, state, seq, author_of(record_at(chat, seq)))
end

local function replies_between(chat, root, state, low, high, limit, newest_first)
  local from, to = '[' .. reply_bound(root, state, low), '(' .. reply_bound(root, state, high + 1)
  local replies = newest_first
    and redis.call('ZREVRANGEBYLEX', chat.threads, to, from, 'LIMIT', 0, limit)
    or redis.call('ZRANGEBYLEX', chat.threads, from, to, 'LIMIT', 0, limit)
  for i, member in ipairs(replies) do
    local _, _, seq, author = struct.unpack(REPLY, member)
    replies[i] = {seq = seq, author = author}
  end
  return replies
end

local function seqs_in_thread(chat, root, low, high, limit, newest_first)
  local seqs = {}
  for _, state in ipairs({COUNTED, UNCOUNTED}) do
    for _, reply in ipairs(replies_between(chat, root, state, low, high, limit, newest_first)) do
      seqs[#seqs + 1] = reply.seq
    end
  end
  table.sort(seqs, newest_first and function(a, b) return a > b end or nil)
  return {unpack(seqs, 1, math.min(limit, #seqs))}
end

-- The seqs from `low` to `high` that have replies.
local function roots_between(chat, low, high)
  local roots, to = {}, '(' .. struct.pack('>I6', high + 1)
  while true do
    local from = '[' .. struct.pack('>I6', low)
    local member = redis.call('ZRANGEBYLEX', chat.threads, from, to, 'LIMIT', 0, 1)[1]
    if not member then return roots end
    roots[#roots + 1] = struct.unpack('>I6', member)
    low = roots[#roots] + 1
  end
end

-- The replies below the first visible seq that are served because they are kept, oldest first.
local function kept_replies(chat, root, first)
  local kept = {}
  if root >= first or #outliving(chat, first) == 0 then return kept end
  for _, reply in ipairs(replies_between(chat, root, COUNTED, 0, first - 1, -1)) do
    if is_served(chat, reply.seq, first) then kept[#kept + 1] = reply end
  end
  return kept
end

-- The fields of threads.Summary for the replies that are served, or false if there is none.
local function summarise(chat, root, first, room)
  local latest = replies_between(chat, root, COUNTED, first, chat.last, LATEST_AUTHORS, true)
  local kept = kept_replies(chat, root, first)
  for i = #kept, math.max(1, #kept + #latest + 1 - LATEST_AUTHORS), -1 do latest[#latest + 1] = kept[i] end
  if #latest == 0 then return false end
  local authors = {}
  for i, reply in ipairs(latest) do authors[i] = reply.author end
  local count = redis.call('ZLEXCOUNT', chat.threads,
    '[' .. reply_bound(root, COUNTED, first), '(' .. reply_bound(root, UNCOUNTED, 0))
  local last = record_at(chat, latest[1].seq)
  fill(room, last)
  return {count + #kept, latest[1].seq, time_of(last), authors}
end

-- Only those of the first few roots, if their latest replies are long.
local function summarise_while_room(chat, roots, first)
  local summaries, room = {}, new_room(ROOM_FOR_A_REPLY)
  for i, root in ipairs(roots) do
    if room.left <= 0 then break end
    summaries[i] = summarise(chat, tonumber(root), first, room)
  end
  return summaries
end

-- Except those whose seqs are in the set `stays`.
local function drop_replies_below(chat, below, stays)
  for _, root in ipairs(roots_between(chat, 0, below - 1)) do
    for _, state in ipairs({COUNTED, UNCOUNTED}) do
      local from, to = '[' .. reply_bound(root, state, 0), '(' .. reply_bound(root, state, below)
      local members = next(stays) and redis.call('ZRANGEBYLEX', chat.threads, from, to) or {}
      redis.call('ZREMRANGEBYLEX', chat.threads, from, to)
      for _, member in ipairs(members) do
        local _, _, seq = struct.unpack(REPLY, member)
        if stays[seq] then redis.call('ZADD', chat.threads, 0, member) end
      end
    end
  end
end
