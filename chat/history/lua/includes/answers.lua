--@include chat/history/lua/includes/threads.lua
--@include chat/storage/lua/slices.lua
-- A bound on the work, for a chat in which only the asker and webhooks write.
local ANSWER_SEARCH, ANSWER_STEP = 1000, 50

-- A record without an author is a webhook's or a reminder, which answers nothing.
local function is_answer(record, asker)
  local _, kind, _, author = struct.unpack(HEADER, record)
  return kind == 1 and author ~= asker and author ~= 0
end

local function answer_in_chat(chat, asker, low)
  local room = new_room(ROOM_FOR_A_BATCH)
  for high = chat.last, low, -ANSWER_STEP do
    if chat.last - high >= ANSWER_SEARCH then return 'unknown' end
    local count = math.min(ANSWER_STEP, high + 1 - low)
    local records = list_items(chat.history, high - chat.first, count, -1, room)
    for _, record in ipairs(records) do
      if is_answer(record, asker) then return 'answered' end
    end
    if #records < count then return 'unknown' end
  end
end

-- Here a record without an author counts: that is how a customer writes.
local function answer_in_thread(chat, asker, low, root)
  local replies = replies_between(chat, root, COUNTED, low, chat.last, ANSWER_SEARCH, true)
  for _, reply in ipairs(replies) do
    if reply.author ~= asker then return 'answered' end
  end
  return #replies == ANSWER_SEARCH and 'unknown'
end

local function answer_by_quote(chat, asker, low, quoted)
  for _, member in ipairs(redis.call('ZRANGEBYSCORE', chat.replies, quoted, quoted)) do
    local seq = tonumber(string.sub(member, 2))
    if seq >= low and is_answer(record_at(chat, seq), asker) then return 'answered' end
  end
end

-- `question` has the fields of answers.Question. The result is an answers.Verdict.
local function verdict_on(chat, question)
  local _, asker, after, thread, quoted = unpack(question)
  local low = math.max(after + 1, chat.first)
  return quoted > 0 and answer_by_quote(chat, asker, low, quoted)
    or thread > 0 and answer_in_thread(chat, asker, low, thread)
    or thread == 0 and answer_in_chat(chat, asker, low)
    or low > after + 1 and 'unknown'
    or 'unanswered'
end

-- Whoever may no longer read the chat learns of no answer.
local function verdict_for_asker(chat, question)
  return may(chat, 'r', question[2]) and verdict_on(chat, question) or 'unanswered'
end
