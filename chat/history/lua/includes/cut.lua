--@include chat/history/lua/includes/chat.lua
--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/indexes.lua

local function cut_indexes(chat, below)
  local indexes, in_use = {chat.pins, chat.mentions, chat.files, chat.replies, chat.quiet}, {}
  if redis.call('EXISTS', unpack(indexes)) == 0 then return end
  -- Reading first: a key of the wrong type then fails the script before it has changed anything.
  for _, index in ipairs(indexes) do
    if redis.call('ZCARD', index) > 0 then in_use[#in_use + 1] = index end
  end
  for _, member in ipairs(redis.call('ZRANGEBYSCORE', chat.files, '-inf', below - 1)) do
    release_file(chat, string.match(member, '^(.*):'))
  end
  for _, index in ipairs(in_use) do redis.call('ZREMRANGEBYSCORE', index, '-inf', below - 1) end
end

local function cut_threads(chat, below)
  if redis.call('EXISTS', chat.outside_main, chat.thread_ends) == 0 then return end
  drop_runs_below(chat.outside_main, 0, below)
  drop_replies_below(chat, below)
  drop_followers_below(chat, below)
end

-- Removes the records below a seq, with their index members, but at most `most`. Returns how many went.
local function cut(chat, below, most)
  local first = math.min(below, chat.last + 1, chat.first + most)
  local removed = first - chat.first
  if removed <= 0 then return 0 end

  cut_indexes(chat, first)
  cut_threads(chat, first)
  redis.call('LTRIM', chat.history, removed, -1)
  add_to_feed(chat, 'removed', chat.first, first - 1)
  chat.first = first
  announce(chat, 'T', first)
  save_chat(chat)
  return removed
end
