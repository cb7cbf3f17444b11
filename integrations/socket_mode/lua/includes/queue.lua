-- A bot's queue, as queue.py names its keys.
local POSITIONS, EVENT_OF, TRIES, DUE = KEYS[1], KEYS[2], KEYS[3], KEYS[4]

local function forget(id)
  redis.call('HDEL', EVENT_OF, id)
  redis.call('HDEL', TRIES, id)
  redis.call('ZREM', DUE, id)
end

local function keep_for(seconds)
  for _, key in ipairs(KEYS) do redis.call('EXPIRE', key, seconds) end
end
