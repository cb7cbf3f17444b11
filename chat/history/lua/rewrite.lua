-- Replaces a record if it is still the one that the caller read.
-- KEYS: the chat's keys.
-- ARGV: chat id, writer, seq, the old record, the new one, index members to remove, index members to add,
--       the detail for the feed.
-- Result: 1, or 0 if the record has changed or gone.
--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/indexes.lua
--@include chat/history/lua/includes/visible.lua
local chat = open_chat(ARGV[1], 0)
local seq, old, new = tonumber(ARGV[3]), ARGV[4], ARGV[5]
if not may(chat, 'w', ARGV[2]) then return refuse('denied') end
if seq < first_visible(chat) or record_at(chat, seq) ~= old then return 0 end

redis.call('LSET', chat.history, seq - chat.first, new)
remove_from_indexes(chat, seq, ARGV[6])
add_to_indexes(chat, seq, ARGV[7], true)
add_to_feed(chat, 'changed', seq, seq, ARGV[8])
announce(chat, 'C', seq, new)
save_chat(chat)
return 1
