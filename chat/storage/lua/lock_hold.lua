-- Takes a free lock, or renews the caller's own.
-- KEYS: the lock.  ARGV: owner, lifetime in ms.  Result: 1 if the caller holds it now.
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
