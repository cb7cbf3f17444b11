-- Says when a shard's first entry is due, by Redis's clock.
-- KEYS: the schedule.  ARGV: how many entries to pass over.
-- Result: {now in microseconds, that entry's due time in ms (false: there is none)}.
local time = redis.call('TIME')
local first = redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[1], 'WITHSCORES')[2]
return {time[1] * 1000000 + time[2], first or false}
