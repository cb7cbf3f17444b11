-- Leaves something in a list for another process, which takes it within seconds or never.
-- KEYS: the list.  ARGV: the item, the seconds.
redis.call('RPUSH', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
