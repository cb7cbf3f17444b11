-- Notes that a request was done, and keeps its reply for a shorter time.
-- KEYS: the note, the reply.  ARGV: the seconds that each lasts, the sealed reply.
redis.call('SET', KEYS[1], 1, 'EX', ARGV[1])
redis.call('SET', KEYS[2], ARGV[3], 'EX', ARGV[2])
