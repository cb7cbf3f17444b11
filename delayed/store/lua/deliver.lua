-- Puts entries into their chats, and in the same step removes them or moves them to their next
-- occurrence. A chat takes all of its entries or none: none if one has changed since it was read.
-- So nothing goes twice, and nothing overtakes.
-- KEYS: the shelf's keys, then the keys of each chat.
-- ARGV: the outcome to record, the time in ms before which nothing may go,
--       then as msgpack a sending.Parcel for each chat.
-- Result, for each chat: how many were sent, or the authors who may not write there,
--                        or 'damaged' if its keys cannot be used.
--@include chat/history/lua/includes/push.lua
--@include delayed/store/lua/includes/shelf.lua
local TEXT, PLAIN = 1, {'', false}
local outcome, now = ARGV[1], now_ms()
local is_early = now < tonumber(ARGV[2])
local unpack_struct = struct.unpack
local receipts, done_ids, done_members, done = {}, {}, {}, 0

local function all_unchanged(ids, versions)
  local stored = redis.call('HMGET', shelf.entries, unpack(ids))
  for i = 1, #ids do
    if not stored[i] or unpack_struct('>I4', stored[i], 2) ~= versions[i] then return false end
  end
  return true
end

-- Each author's `author:` prefix, and those who may not write.
local function check_authors(chat, authors)
  local prefixes, denied = {}, {}
  for i = 1, #authors do
    local author = authors[i]
    if not prefixes[author] then
      prefixes[author] = author .. ':'
      if not may(chat, 'w', author) then denied[#denied + 1] = author end
    end
  end
  return prefixes, denied
end

-- Turns the bodies into records, in place.
local function add_headers(chat, authors, bodies, extras)
  local headers = {}
  for i = 1, #bodies do
    local author = (extras[i] or PLAIN)[2] and 0 or authors[i]
    headers[author] = headers[author] or stamp(chat, now, TEXT, author)
    bodies[i] = headers[author] .. bodies[i]
  end
  return bodies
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
  for i = 1, #ids do
    local id, extra = ids[i], extras[i]
    if extra and extra[4] then
      put(id, authors[i], unpack(extra[4]))
    else
      done = done + 1
      done_ids[done], done_members[done] = id, prefixes[authors[i]] .. id
      if extra then release_files(extra[3]) end
    end
  end
end

local function deliver(offset, chat_id, ids, versions, authors, dues, bodies, extras)
  if is_early or not all_unchanged(ids, versions) then return 0 end
  local chat = open_chat(chat_id, offset)
  local prefixes, denied = check_authors(chat, authors)
  if #denied > 0 then return denied end

  local before = chat.last
  move_read_mark(chat, before, authors, extras)
  push_all(chat, add_headers(chat, authors, bodies, extras))
  save_chat(chat)
  for place, extra in pairs(extras) do add_to_indexes(chat, before + place, extra[1]) end
  finish(ids, authors, prefixes, extras)
  receipts[#receipts + 1] = {chat_id, chat.time, outcome, before + 1, ids, versions, authors, dues}
  return #ids
end

local results = {}
for place, parcel in ipairs(cmsgpack.unpack(ARGV[3])) do
  local sound, result = pcall(deliver, SHELF_KEYS + (place - 1) * CHAT_KEYS, unpack(parcel))
  results[place] = sound and result or 'damaged'
end
remove(done_ids, done_members)
leave_receipts(receipts)
return results
