-- Queues an announcement, unless its event was seen before.
-- KEYS: the arrivals, the event's mark.
-- ARGV: the announcement, seconds to keep the mark, the type of the event.
-- Result: 1 if it was new.
if not redis.call('SET', KEYS[2], 1, 'NX', 'EX', ARGV[2]) then return 0 end
redis.call('XADD', KEYS[1], '*', 'body', ARGV[1], 'type', ARGV[3])
return 1
