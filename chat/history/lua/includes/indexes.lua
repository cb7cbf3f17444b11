--@include chat/history/lua/includes/followers.lua
--@include chat/history/lua/includes/runs.lua
--@include chat/storage/lua/clock.lua

-- A file can be in several messages, sent or pending. The last to let go queues it for removal.
local function use_file(chat, file_id)
  redis.call('HINCRBY', chat.file_uses, file_id, 1)
end

local function release_file(chat, file_id)
  if redis.call('HINCRBY', chat.file_uses, file_id, -1) <= 0 then
    redis.call('HDEL', chat.file_uses, file_id)
    redis.call('ZADD', chat.orphans, now_ms(), file_id)
  end
end

-- `members` comes from indexes.pack. Followers are told only of what `is_news`.
local function add_to_indexes(chat, seq, members, is_news)
  if members == '' then return end
  local root, is_new_reply, mentioned = nil, false, {}
  for _, member in ipairs(cmsgpack.unpack(members)) do
    local index, label, target = unpack(member)
    if index == 'outside_main' then
      add_run(chat.outside_main, 0, seq, seq)
    elseif index == 'threads' then
      redis.call('ZADD', chat.threads, 0, reply_member(chat, target, label, seq))
      redis.call('ZADD', chat.thread_ends, 'GT', seq, target)
      if label == COUNTED then root, is_new_reply = target, true end
    elseif index == 'followers' then
      root, mentioned[tonumber(label)] = target, true
    else
      redis.call('ZADD', chat[index], target == 0 and seq or target, label .. ':' .. seq)
      if index == 'files' then use_file(chat, label) end
    end
  end
  if is_news and root then tell_of_reply(chat, root, seq, is_new_reply, mentioned) end
end

-- A record never leaves its view, and whoever it once mentioned goes on following.
local function remove_from_indexes(chat, seq, members)
  if members == '' then return end
  for _, member in ipairs(cmsgpack.unpack(members)) do
    local index, label, target = unpack(member)
    if index == 'threads' then
      redis.call('ZREM', chat.threads, reply_member(chat, target, label, seq))
    elseif index ~= 'followers' then
      redis.call('ZREM', chat[index], label .. ':' .. seq)
      if index == 'files' then release_file(chat, label) end
    end
  end
end
