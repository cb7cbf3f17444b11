-- An agenda's tasks that are due, which stay in it.
-- KEYS: the agenda's times and contents.  ARGV: the time, limit.
-- Result: the earliest, each as {name, due time, content}.
local found, tasks = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'WITHSCORES', 'LIMIT', 0, ARGV[2]), {}
for i = 1, #found, 2 do
  tasks[#tasks + 1] = {found[i], tonumber(found[i + 1]), redis.call('HGET', KEYS[2], found[i])}
end
return tasks
