--@include chat/history/lua/includes/chat.lua
--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/indexes.lua

-- The header of a new record. Its time is never earlier than that of the record before.
local function stamp(chat, now, kind, author_id)
  chat.time = math.max(now, chat.time)
  return struct.pack(HEADER, FORMAT_VERSION, kind, chat.time, author_id)
end

-- Stores and announces records. The caller has checked access, and calls save_chat after its last.
local function push_all(chat, records, client_id)
  redis.call('RPUSH', chat.history, unpack(records))
  announce_new(chat, chat.last + 1, records, client_id)
  chat.last = chat.last + #records
end

-- Stamps, pushes and indexes one record. Returns its seq and the record.
local function push(chat, now, kind, author_id, body, members, client_id)
  local record = stamp(chat, now, kind, author_id) .. body
  push_all(chat, {record}, client_id)
  add_to_indexes(chat, chat.last, members)
  return chat.last, record
end
