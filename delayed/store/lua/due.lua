-- Reads a batch of due entries, earliest first.
-- KEYS: the schedule, the entries.  ARGV: how many to pass over, batch size.
-- Result: {now in ms, microseconds until the next entry is due (-1: none), ids, stored entries}.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local ids = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', ARGV[1], ARGV[2])
local later = redis.call('ZRANGEBYSCORE', KEYS[1], now + 1, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
local wait = later[2] and (later[2] - now) * 1000 - time[2] % 1000 or -1
return {now, wait, ids, #ids > 0 and redis.call('HMGET', KEYS[2], unpack(ids)) or {}}
