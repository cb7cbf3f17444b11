-- Puts entries into their chat, and in the same step removes them or moves them to their next
-- occurrence. It takes all or none, so nothing goes twice and nothing overtakes.
-- KEYS: the shard's keys, the chat's keys, the keys of each chat that a reminder asks about.
-- ARGV: chat id, the outcome to record, the time in ms before which nothing may go,
--       then as msgpack the columns of sending._row, then the questions that must have no answer,
--       each as {question, for a reminder how many keys come before its chat's}.
-- Result: how many were sent: 0 if it is too early, or one has changed since it was read, or has
--         been answered.
-- Refuses with 'denied' if an author may not write there.
--@include chat/history/lua/includes/push.lua
--@include chat/history/lua/includes/answers.lua
--@include delayed/store/lua/includes/schedule.lua
local TEXT, outcome = 1, ARGV[2]
local ids, versions, authors, dues, messages, files, next_ones = unpack(cmsgpack.unpack(ARGV[4]))
if now_ms() < tonumber(ARGV[3]) then return 0 end
for i, stored in ipairs(redis.call('HMGET', shard.entries, unpack(ids))) do
  if not stored or struct.unpack('>I4', stored, 2) ~= versions[i] then return 0 end
end

local chat, prefixes = open_chat(ARGV[1], SHARD_KEYS), {}
for _, author in ipairs(authors) do
  if not prefixes[author] and not may(chat, 'w', author) then return refuse('denied') end
  prefixes[author] = prefixes[author] or author .. ':'
end
for i = 5, #ARGV do
  local question, offset = unpack(cmsgpack.unpack(ARGV[i]))
  if offset then
    -- In doubt a reminder does no harm, so it also goes if that chat cannot be read.
    local _, verdict = pcall(function() return verdict_for_asker(open_chat(question[1], offset), question) end)
    if verdict == 'answered' then return 0 end
  elseif verdict_on(chat, question) ~= 'unanswered' then
    return 0
  end
end

local first_seq = chat.last + 1
push(chat, TEXT, messages)
save_chat(chat)

local finished, members = {}, {}
for i, id in ipairs(ids) do
  if next_ones[i] then
    put(id, authors[i], unpack(next_ones[i]))
  else
    finished[#finished + 1], members[#members + 1] = id, prefixes[authors[i]] .. id
    release_files(files[i])
  end
end
remove(finished, members)
leave_receipts({chat.id, chat.time, outcome, first_seq, ids, versions, authors, dues})
return #ids
