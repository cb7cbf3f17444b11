-- Counts one use in a fixed window. Returns 0, or the seconds to wait when over the limit.
local function count_use(key, limit, seconds)
  local uses = redis.call('INCR', key)
  if uses == 1 then redis.call('EXPIRE', key, seconds) end
  if uses <= tonumber(limit) then return 0 end
  return math.max(1, redis.call('TTL', key))
end
