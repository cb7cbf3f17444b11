--@include chat/history/lua/includes/chat.lua
--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/marks.lua

-- Stamps, stores, indexes and announces a record. Returns its seq and the record.
-- The caller has checked access, and calls save_chat after its last push.
local function push(chat, now, kind, author_id, body, marks, client_id)
  chat.time = math.max(now, chat.time)
  chat.last = chat.last + 1
  local record = struct.pack(HEADER, FORMAT_VERSION, kind, chat.time, author_id) .. body
  redis.call('RPUSH', chat.history, record)
  add_marks(chat, chat.last, marks)
  announce(chat, 'M', chat.last, record, client_id)
  return chat.last, record
end
