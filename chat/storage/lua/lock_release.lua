-- KEYS: the lock.  ARGV: owner.  Result: 1 if the caller held it.
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])
