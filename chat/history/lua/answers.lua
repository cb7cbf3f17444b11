-- Says whether anybody has answered. Whoever may no longer read the chat learns of no answer.
-- KEYS: the chat's keys.  ARGV: chat id, an answers.Question as msgpack.
-- Result: an answers.Verdict.
--@include chat/history/lua/includes/answers.lua
local chat, question = open_chat(ARGV[1], 0), cmsgpack.unpack(ARGV[2])
return may(chat, 'r', question[2]) and verdict_on(chat, question) or 'unanswered'
