-- Adds or removes one member of an index, if the record is still the one that the caller read.
-- KEYS: the chat's keys.
-- ARGV: chat id, seq, the record ('': none), the index's name, the member, its score ('': remove).
--@include chat/history/lua/includes/indexes.lua
local chat, seq = open_chat(ARGV[1], 0), tonumber(ARGV[2])
local record, index, member, score = unpack(ARGV, 3, 6)
if (record_at(chat, seq) or '') ~= record then return end

if index == 'outside_main' and score == '' then
  remove_from_run(chat.outside_main, 0, seq)
elseif index == 'outside_main' then
  add_run(chat.outside_main, 0, seq, seq)
elseif score == '' then
  redis.call('ZREM', chat[index], member) -- Its file stays: another message may hold it.
elseif redis.call('ZADD', chat[index], score, member) == 1 and index == 'files' then
  use_file(chat, string.match(member, '^(.*):'))
end
