-- Looks a client id up, and changes nothing.
-- KEYS: the author's recent client ids. ARGV: the client id's digest.
-- Result: the seq, or false.
--@include chat/history/lua/includes/sent.lua
return recall_sent(KEYS[1], ARGV[1]) or false
