-- Copies keys of one slot at one instant, so that they can be read at leisure and still agree.
-- KEYS: keys of that slot. ARGV: the copies' prefix, their lifetime in ms, and optionally a
-- pattern to use instead of KEYS, which also finds a key that was made a moment ago.
-- Returns (key, its copy, its type, its remaining ms or -1) for each key.
local names = ARGV[3] and redis.call('KEYS', ARGV[3]) or KEYS
local frozen = {}
for index, name in ipairs(names) do
  local copy = ARGV[1] .. index
  if redis.call('COPY', name, copy, 'REPLACE') == 1 then
    redis.call('PEXPIRE', copy, ARGV[2])
    frozen[#frozen + 1] = {name, copy, redis.call('TYPE', name).ok, redis.call('PTTL', name)}
  end
end
return frozen
