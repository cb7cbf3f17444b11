-- Adds tasks to an agenda, each in place of the one of the same name.
-- KEYS: the agenda's times and contents.  ARGV: each task's name, due time and content.
for i = 1, #ARGV, 3 do
  redis.call('ZADD', KEYS[1], ARGV[i + 1], ARGV[i])
  redis.call('HSET', KEYS[2], ARGV[i], ARGV[i + 2])
end
