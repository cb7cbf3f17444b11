-- Notes that a connection is alive, and forgets those whose process has died.
-- KEYS: the bot's connections.  ARGV: this one's name, the seconds that a sign of life lasts.
-- Result: how many it has.
--@include chat/storage/lua/clock.lua
local now = now_ms()
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - ARGV[2] * 1000)
redis.call('ZADD', KEYS[1], now, ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
return redis.call('ZCARD', KEYS[1])
