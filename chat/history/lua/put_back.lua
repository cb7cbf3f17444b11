-- Puts records back in front of a chat's first one. Of those it has, only stand-ins are replaced.
-- A record that was kept returns from the hash, where it may have changed since.
-- KEYS: the chat's keys.
-- ARGV: chat id, the first record's seq, the bodies of a filler and of a gap's notice,
--       then (record, index members), oldest first.
--@include chat/history/lua/includes/indexes.lua
--@include chat/history/lua/includes/unread.lua
local chat, first, filler, gap_notice = open_chat(ARGV[1], 0), tonumber(ARGV[2]), ARGV[3], ARGV[4]
local last = first + (#ARGV - 4) / 2 - 1
if first < 1 or last + 1 < chat.first or last > chat.last then return refuse('moved') end

local function body_of(record)
  return string.sub(record, struct.size(HEADER) + 1)
end

-- What was out of sight is not news to anybody when it returns.
local function pass_over(below)
  local readers = redis.call('HKEYS', chat.read)
  for _, right in ipairs(redis.call('SMEMBERS', chat.access)) do
    readers[#readers + 1] = string.match(right, '^r(%d+)$')
  end
  for _, reader in ipairs(readers) do
    local user = tonumber(reader)
    if read_mark(chat, user) < below - 1 then move_read_mark(chat, user, below - 1) end
    for _, root in ipairs(threads_with_news(chat, user, -1)) do
      local first_unread = followers_of(chat, root)[user] or below
      if first_unread < below then change_follower(chat, root, user, below) end
    end
  end
end

local function replace_stand_in(seq, record, members)
  local old = body_of(record_at(chat, seq))
  if (old ~= filler and old ~= gap_notice) or body_of(record) == filler then return end
  redis.call('LSET', chat.history, seq - chat.first, record)
  redis.call('ZREM', chat.quiet, ':' .. seq)
  remove_from_run(chat.outside_main, 0, seq)
  add_to_indexes(chat, seq, members)
end

-- The trim may have taken the end of a thread in which only kept replies were left.
local function end_threads_anew()
  for _, root in ipairs(roots_between(chat, 0, last)) do
    redis.call('ZADD', chat.thread_ends, 'GT', seqs_in_thread(chat, root, 0, chat.last, 1, true)[1], root)
  end
end

local has_kept = redis.call('EXISTS', chat.kept_records) == 1
if chat.kept_hidden_below > first then redis.call('HSET', chat.meta, 'kept_hidden_below', first) end
if first < chat.first then
  pass_over(first_visible(chat))
  if chat.hidden_below > chat.first then add_to_feed(chat, 'loaded', chat.first, chat.hidden_below - 1) end
  redis.call('HDEL', chat.meta, 'hidden_below')
end
for seq = last, first, -1 do
  local record, members = unpack(ARGV, 5 + 2 * (seq - first), 6 + 2 * (seq - first))
  if seq >= chat.first then
    replace_stand_in(seq, record, members)
  else
    local kept = has_kept and record_at(chat, seq)
    chat.first = seq
    redis.call('LPUSH', chat.history, kept or record)
    if kept then redis.call('HDEL', chat.kept_records, seq) else add_to_indexes(chat, seq, members) end
  end
end
if has_kept then end_threads_anew() end
add_to_feed(chat, 'loaded', first, last)
announce(chat, 'R', 0)
save_chat(chat)
