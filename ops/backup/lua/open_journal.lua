-- KEYS: the journal.  ARGV: its lifetime in ms.
-- Its first item is no command, and keeps the list in being while it is empty.
redis.call('UNLINK', KEYS[1])
redis.call('RPUSH', KEYS[1], '')
redis.call('PEXPIRE', KEYS[1], ARGV[1])
