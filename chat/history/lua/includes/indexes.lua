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

-- `index members` comes from indexes.pack.
local function add_to_indexes(chat, seq, members)
  if members == '' then return end
  for _, member in ipairs(cmsgpack.unpack(members)) do
    local index, label, score = unpack(member)
    redis.call('ZADD', chat[index], score == 0 and seq or score, label .. ':' .. seq)
    if index == 'files' then use_file(chat, label) end
  end
end

local function remove_from_indexes(chat, seq, members)
  if members == '' then return end
  for _, member in ipairs(cmsgpack.unpack(members)) do
    local index, label = unpack(member)
    redis.call('ZREM', chat[index], label .. ':' .. seq)
    if index == 'files' then release_file(chat, label) end
  end
end
