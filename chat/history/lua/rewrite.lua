-- Replaces a record if it is still the one that the caller read.
-- KEYS: the chat's keys.
-- ARGV: chat id, writer, seq, the old record, the new one, index members to remove, index members to add,
--       the detail for the feed, 'keep', 'release' or '', and how many a chat may keep.
-- Result: 1, or 0 if the record has changed or gone.
--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/indexes.lua
--@include chat/history/lua/includes/kept.lua
local chat = open_chat(ARGV[1], 0)
local seq, old, new = tonumber(ARGV[3]), ARGV[4], ARGV[5]
if not may(chat, 'w', ARGV[2]) then return refuse('denied') end
local first = first_visible(chat)
if not is_served(chat, seq, first) or record_at(chat, seq) ~= old then return 0 end
if ARGV[9] == 'keep' and #kept_between(chat, first_visible_kept(chat, first), chat.last) >= tonumber(ARGV[10]) then
  return refuse('too many kept')
end

-- A prune that has counted or archived by the old marks has to start again.
if ARGV[9] ~= '' then redis.call('HINCRBY', chat.meta, 'rule_version', 1) end
if seq < chat.first then
  redis.call('HSET', chat.kept_records, seq, new)
else
  redis.call('LSET', chat.history, seq - chat.first, new)
end
remove_from_indexes(chat, seq, ARGV[6])
add_to_indexes(chat, seq, ARGV[7], seq >= first)
add_to_feed(chat, 'changed', seq, seq, ARGV[8])
announce(chat, 'C', seq, new)
save_chat(chat)
return 1
