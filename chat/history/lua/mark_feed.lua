-- Gives a follower a place to go on from, also in a feed that is still empty.
-- KEYS: the feed.  Result: the id of its last entry.
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
return last and last[1] or redis.call('XADD', KEYS[1], '*', 'start', 1)
