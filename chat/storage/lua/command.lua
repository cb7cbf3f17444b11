-- Runs one command.
-- KEYS: its key.  ARGV: its name, then its arguments.  Result: the command's.
return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))
