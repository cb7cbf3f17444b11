-- Finishes or postpones tasks, except those that were replaced since they were read.
-- KEYS: the agenda's times and contents.
-- ARGV: each task's name, its content as it was read, and its next time (0: finished).
for i = 1, #ARGV, 3 do
  if redis.call('HGET', KEYS[2], ARGV[i]) == ARGV[i + 1] then
    if ARGV[i + 2] == '0' then
      redis.call('ZREM', KEYS[1], ARGV[i])
      redis.call('HDEL', KEYS[2], ARGV[i])
    else
      redis.call('ZADD', KEYS[1], ARGV[i + 2], ARGV[i])
    end
  end
end
