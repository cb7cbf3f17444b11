-- Makes a user's credentials match MySQL. Logins live only here, and end with the account.
-- KEYS: the credentials.  ARGV: 1 to add as well as remove, then the members that MySQL implies.
local wanted = {}
for i = 2, #ARGV do wanted[ARGV[i]] = true end

for _, member in ipairs(redis.call('SMEMBERS', KEYS[1])) do
  local keep = wanted[member] or (wanted['active'] and string.sub(member, 1, 6) == 'login:')
  if not keep then redis.call('SREM', KEYS[1], member) end
end
if ARGV[1] == '1' then
  for i = 2, #ARGV do redis.call('SADD', KEYS[1], ARGV[i]) end
end
