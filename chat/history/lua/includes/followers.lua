-- Who follows each thread, as a map from a user to their first unread reply, CAUGHT_UP or LEFT.
-- `thread_news` lists each user's threads that have something unread, so no reader looks at all.
--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/threads.lua
local CAUGHT_UP, LEFT = 0, -1
local REPLIES_SEARCHED = 1000

local function news_member(user, root)
  return struct.pack('>I4I6', user, root)
end

-- Until its first change, as after an import, a thread is followed by those who take part in it.
local function first_followers(chat, root)
  local followers = {}
  local function add(user) followers[tonumber(user)] = CAUGHT_UP end
  local record = record_at(chat, root)
  if record then add(author_of(record)) end
  for _, member in ipairs(redis.call('ZRANGEBYSCORE', chat.mentions, root, root)) do
    add(string.match(member, '^%d+'))
  end
  for _, reply in ipairs(replies_between(chat, root, COUNTED, 0, chat.last, REPLIES_SEARCHED, true)) do
    add(reply.author)
  end
  if redis.call('HGET', chat.meta, 'personal') == '1' then
    for _, member in ipairs(redis.call('SMEMBERS', chat.access)) do
      add(string.match(member, '^r(%d+)$') or 0)
    end
  end
  followers[0] = nil
  return followers
end

-- Stored as a flat list: msgpack would take a map whose keys are 1, 2, 3 for an array.
local function followers_of(chat, root)
  local stored = redis.call('HGET', chat.followers, root)
  if not stored then return first_followers(chat, root) end
  local followers, flat = {}, cmsgpack.unpack(stored)
  for i = 1, #flat, 2 do followers[flat[i]] = flat[i + 1] end
  return followers
end

local function save_followers(chat, root, followers)
  local flat = {}
  for user, state in pairs(followers) do flat[#flat + 1], flat[#flat + 2] = user, state end
  redis.call('HSET', chat.followers, root, cmsgpack.pack(flat))
  redis.call('ZADD', chat.thread_ends, 'NX', root, root)
end

local function set_follower(chat, root, followers, user, state)
  followers[user] = state
  if state and state > 0 then
    redis.call('ZADD', chat.thread_news, 0, news_member(user, root))
  else
    redis.call('ZREM', chat.thread_news, news_member(user, root))
  end
end

local function tell_follower(chat, root, user)
  publish('u', user, 0, 0, '',
    string.format('{"type":"unread_changed","chat_id":%d,"thread":%d}', chat.id, root))
end

local function earliest_unread(state, seq)
  return state and state > 0 and math.min(state, seq) or seq
end

-- A new reply is unread for every follower, an edited one for those whom it `mentioned` only now.
-- Writing follows the thread, but says nothing of what its author has read.
local function tell_of_reply(chat, root, seq, is_new, mentioned)
  local followers, author = followers_of(chat, root), author_of(record_at(chat, seq))
  if is_new and author ~= 0 then mentioned[author] = true end
  for user in pairs(mentioned) do followers[user] = math.max(followers[user] or LEFT, CAUGHT_UP) end
  for user, state in pairs(followers) do
    if not may(chat, 'r', user) then
      followers[user] = nil
    elseif state ~= LEFT and (is_new or mentioned[user]) then
      if user ~= author then set_follower(chat, root, followers, user, earliest_unread(state, seq)) end
      tell_follower(chat, root, user)
    end
  end
  save_followers(chat, root, followers)
end

-- Newest first. A limit of -1 gives all.
local function threads_with_news(chat, user, limit)
  local roots = redis.call('ZREVRANGEBYLEX', chat.thread_news,
    '(' .. news_member(user + 1, 0), '[' .. news_member(user, 0), 'LIMIT', 0, limit)
  for i, member in ipairs(roots) do roots[i] = struct.unpack('>I6', member, 5) end
  return roots
end

-- Changes one user's state, and returns the one before.
local function change_follower(chat, root, user, state)
  local followers = followers_of(chat, root)
  local before = followers[user]
  set_follower(chat, root, followers, user, state)
  save_followers(chat, root, followers)
  return before
end

-- `thread_ends` has each thread by its last seq, so these have neither root nor reply left.
local function drop_followers_below(chat, below)
  for _, root in ipairs(redis.call('ZRANGEBYSCORE', chat.thread_ends, '-inf', below - 1)) do
    if redis.call('HEXISTS', chat.followers, root) == 1 then
      for user in pairs(followers_of(chat, root)) do
        redis.call('ZREM', chat.thread_news, news_member(user, root))
      end
      redis.call('HDEL', chat.followers, root)
    end
  end
  redis.call('ZREMRANGEBYSCORE', chat.thread_ends, '-inf', below - 1)
end
