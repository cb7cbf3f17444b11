-- The least that any Redis scheduler can do: no access check, no record, no archive.
-- KEYS: a sorted set of `list:text`.  ARGV: batch size, how many one ZPOPMIN takes.
-- Result: how many were moved.
local moved = 0
for _ = 1, ARGV[1] / ARGV[2] do
  local popped = redis.call('ZPOPMIN', KEYS[1], ARGV[2])
  for i = 1, #popped, 2 do
    local list, text = string.match(popped[i], '^(.-):(.*)$')
    redis.call('RPUSH', list, text)
    redis.call('PUBLISH', 'bare', text)
  end
  moved = moved + #popped / 2
end
return moved
