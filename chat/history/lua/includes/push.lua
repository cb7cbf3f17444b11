--@include chat/history/lua/includes/chat.lua
--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/indexes.lua
--@include chat/history/lua/includes/unread.lua

-- Stamps, stores, indexes and announces new messages, each {author, body, index members}, and
-- returns their records. The caller has checked access, and calls save_chat afterwards.
local function push(chat, kind, messages, client_id)
  local records, before = {}, chat.last
  chat.time = math.max(now_ms(), chat.time) -- Never earlier than the record before.
  for i, message in ipairs(messages) do
    records[i] = struct.pack(HEADER, FORMAT_VERSION, kind, chat.time, message[1]) .. message[2]
  end
  redis.call('RPUSH', chat.history, unpack(records))
  chat.last = before + #records
  for i, message in ipairs(messages) do add_to_indexes(chat, before + i, message[3], true) end
  -- One's own message is not unread, but it does not mark other people's as read.
  for author, runs in pairs(runs_by_author(records, before + 1)) do mark_seen(chat, author, runs) end
  announce_new(chat, before + 1, records, client_id)
  return records
end
