-- Says whether anybody has answered.
-- KEYS: the chat's keys.  ARGV: chat id, an answers.Question as msgpack.
-- Result: an answers.Verdict.
--@include chat/history/lua/includes/answers.lua
return verdict_for_asker(open_chat(ARGV[1], 0), cmsgpack.unpack(ARGV[2]))
