-- KEYS: the counter.  ARGV: limit, window in seconds.  Result: 0, or the seconds to wait.
--@include chat/storage/lua/count_use.lua
return count_use(KEYS[1], ARGV[1], ARGV[2])
