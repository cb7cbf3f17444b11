-- Puts entries into their chats, and in the same step removes them or moves them to their next
-- occurrence. An entry that has changed since it was read is left alone, so none goes twice.
-- KEYS: the shelf's keys, then the keys of each chat.
-- ARGV: the outcome to record, then as msgpack {chat ids, entry ids, a row for each entry}.
-- Result: {how many were sent, places of entries whose author may not write,
--          places of entries whose chat's keys are damaged}.
--@include chat/history/lua/includes/push.lua
--@include delayed/store/lua/includes/shelf.lua
local TEXT = 1
local outcome, chat_ids, ids, rows = ARGV[1], unpack(cmsgpack.unpack(ARGV[2]))
local stored, now = redis.call('HMGET', shelf.entries, unpack(ids)), now_ms()
local chats, waiting = {}, {}
local receipts, done_ids, done_members, denied, broken = {}, {}, {}, {}, {}

local function open(place)
  local chat = open_chat(chat_ids[place], SHELF_KEYS + (place - 1) * CHAT_KEYS)
  chat.may_write, chat.caught_up = {}, {}
  chats[place] = chat
  return chat
end

local function may_write(chat, author)
  if chat.may_write[author] == nil then
    chat.may_write[author] = may(chat, 'w', author)
    chat.caught_up[author] = tonumber(redis.call('HGET', chat.read, author))
  end
  return chat.may_write[author]
end

local function release_files(marks)
  for _, mark in ipairs(cmsgpack.unpack(marks)) do
    if mark[1] == 'files' then release_file(shelf, mark[2]) end
  end
end

-- Returns false if the author may not write.
local function deliver(id, place, stamp, author, due, body, marks, is_reminder, again)
  local chat = chats[place] or open(place)
  if not may_write(chat, author) then return false end
  if waiting[place] then return true end

  local author_id = tonumber(author)
  local seq = push(chat, now, TEXT, is_reminder and 0 or author_id, body, marks, '')
  -- One's own message is not unread, but it does not mark earlier ones as read.
  if chat.caught_up[author] == seq - 1 and not is_reminder then
    chat.caught_up[author], chat.moved_mark = seq, author
  end
  local version = struct.unpack('>I4', stamp, 2)
  receipts[#receipts + 1] = {id, version, chat.id, author_id, due, chat.time, outcome, seq}
  if again then
    put(id, author, unpack(again))
  else
    local count = #done_ids + 1
    done_ids[count], done_members[count] = id, author .. ':' .. id
    if marks ~= '' then release_files(marks) end
  end
  return true
end

for i, row in ipairs(rows) do
  -- What follows an entry that stays waits for the next batch, so that a chat keeps its order.
  local place = row[1]
  if unchanged(stored[i], row[2]) then
    local sound, allowed = pcall(deliver, ids[i], unpack(row))
    if not sound then
      broken[#broken + 1] = i - 1
    elseif not allowed then
      denied[#denied + 1], waiting[place] = i - 1, true
    end
  elseif stored[i] then
    waiting[place] = true
  end
end

remove(done_ids, done_members)
leave_receipts(receipts)
for _, chat in pairs(chats) do
  save_chat(chat)
  local author = chat.moved_mark
  if author then redis.call('HSET', chat.read, author, chat.caught_up[author]) end
end
return {#receipts, denied, broken}
