-- What a chat has noted about its history, beside what the list itself shows.
-- KEYS: the chat's keys.  ARGV: chat id.  Result: the fields of consistency.Bookkeeping.
--@include chat/history/lua/includes/chat.lua
local chat = open_chat(ARGV[1], 0)
local furthest_read = 0
for _, seq in ipairs(redis.call('HVALS', chat.read)) do
  furthest_read = math.max(furthest_read, tonumber(seq))
end
local last_time = chat.last < chat.first and chat.time or time_of(record_at(chat, chat.last))
local last_moved = 0
for _, seq in ipairs(redis.call('HKEYS', chat.kept_records)) do
  last_moved = math.max(last_moved, tonumber(seq))
end
return {chat.first, chat.last, chat.missing, chat.time, last_time, furthest_read, last_moved}
