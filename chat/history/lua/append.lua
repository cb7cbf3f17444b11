-- Adds a record, unless its client id was seen before.
-- KEYS: the chat's keys, the author's recent client ids, the writer's rate counter.
-- ARGV: chat id, writer, kind, author, body, index members, client id, its digest,
--       rate limit (0: none), its window in seconds.
-- Result: {seq, record}; the record is false if a repeated one has been pruned since.
--@include chat/history/lua/includes/push.lua
--@include chat/history/lua/includes/sent.lua
--@include chat/history/lua/includes/kept.lua
--@include chat/storage/lua/count_use.lua
local chat_id, writer, kind, author, body, members, client_id, digest, limit, window = unpack(ARGV)
local chat = open_chat(chat_id, 0)
local sent, rate = KEYS[CHAT_KEYS + 1], KEYS[CHAT_KEYS + 2]
if not may(chat, 'w', writer) then return refuse('denied') end

local earlier = client_id ~= '' and recall_sent(sent, digest)
if earlier then return {earlier, is_served(chat, earlier, first_visible(chat)) and record_at(chat, earlier)} end

local wait = limit ~= '0' and count_use(rate, limit, window) or 0
if wait > 0 then return refuse('wait ' .. wait) end

local record = push(chat, kind, {{author, body, members}}, client_id)[1]
local seq = chat.last
save_chat(chat)
if client_id ~= '' then remember_sent(sent, digest, seq) end
return {seq, record}
