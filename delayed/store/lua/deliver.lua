-- Puts entries into their chats, and in the same step removes them or moves them to their next
-- occurrence. A chat takes all of its entries or none: none if one has changed since it was read.
-- So nothing goes twice, and nothing overtakes.
-- KEYS: the shelf's keys, then the keys of each chat.
-- ARGV: the outcome to record, then as msgpack a sending.Parcel for each chat.
-- Result, for each chat: how many were sent, or the authors who may not write there,
--                        or 'damaged' if its keys cannot be used.
--@include chat/history/lua/includes/chat.lua
--@include chat/history/lua/includes/announce.lua
--@include delayed/store/lua/includes/shelf.lua
local TEXT, PLAIN = 1, {'', false}
local outcome, now, receipts = ARGV[1], now_ms(), {}

local function all_unchanged(ids, versions)
  for i, stored in ipairs(redis.call('HMGET', shelf.entries, unpack(ids))) do
    if not stored or struct.unpack('>I4', stored, 2) ~= versions[i] then return false end
  end
  return true
end

-- Each author's `author:` prefix, and those who may not write.
local function check_authors(chat, authors)
  local prefixes, denied = {}, {}
  for _, author in ipairs(authors) do
    if not prefixes[author] then
      prefixes[author] = author .. ':'
      if not may(chat, 'w', author) then denied[#denied + 1] = author end
    end
  end
  return prefixes, denied
end

-- As history's `push`, but with one RPUSH for them all.
local function push_all(chat, authors, bodies, extras)
  local records, headers = {}, {}
  chat.time = math.max(now, chat.time)
  for i, body in ipairs(bodies) do
    local author = (extras[i] or PLAIN)[2] and 0 or authors[i]
    headers[author] = headers[author] or struct.pack(HEADER, FORMAT_VERSION, TEXT, chat.time, author)
    records[i] = headers[author] .. body
  end
  redis.call('RPUSH', chat.history, unpack(records))
  for i, record in ipairs(records) do
    if extras[i] then add_marks(chat, chat.last + i, extras[i][1]) end
    announce(chat, 'M', chat.last + i, record)
  end
  chat.last = chat.last + #records
  save_chat(chat)
end

-- One's own message is not unread, but it does not mark other people's as read.
local function move_read_mark(chat, seq, authors, extras)
  local own = 0
  while authors[own + 1] == authors[1] and not (extras[own + 1] or PLAIN)[2] do own = own + 1 end
  if own > 0 and tonumber(redis.call('HGET', chat.read, authors[1])) == seq then
    redis.call('HSET', chat.read, authors[1], seq + own)
  end
end

local function finish(ids, authors, prefixes, extras)
  local done, members = {}, {}
  for i, id in ipairs(ids) do
    local extra = extras[i]
    if extra and extra[4] then
      put(id, authors[i], unpack(extra[4]))
    else
      local count = #done + 1
      done[count], members[count] = id, prefixes[authors[i]] .. id
      if extra then release_files(extra[3]) end
    end
  end
  remove(done, members)
end

local function deliver(offset, chat_id, ids, versions, authors, dues, bodies, extras)
  if not all_unchanged(ids, versions) then return 0 end
  local chat = open_chat(chat_id, offset)
  local prefixes, denied = check_authors(chat, authors)
  if #denied > 0 then return denied end

  local before = chat.last
  move_read_mark(chat, before, authors, extras)
  push_all(chat, authors, bodies, extras)
  finish(ids, authors, prefixes, extras)
  receipts[#receipts + 1] = {chat_id, chat.time, outcome, before + 1, ids, versions, authors, dues}
  return #ids
end

local results = {}
for place, parcel in ipairs(cmsgpack.unpack(ARGV[2])) do
  local sound, result = pcall(deliver, SHELF_KEYS + (place - 1) * CHAT_KEYS, unpack(parcel))
  results[place] = sound and result or 'damaged'
end
leave_receipts(receipts)
return results
