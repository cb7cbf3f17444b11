-- Makes a user's credentials match MySQL. Logins live only here, and end with the account.
-- KEYS: the credentials.  ARGV: 1 to grant as well as revoke, the time at which they all end
-- (0 for never), then the members that MySQL implies.
local grant, ends_at = ARGV[1] == '1', ARGV[2]
local wanted = {}
for i = 3, #ARGV do wanted[ARGV[i]] = true end

for _, member in ipairs(redis.call('SMEMBERS', KEYS[1])) do
  local keep = wanted[member] or (wanted['active'] and string.sub(member, 1, 6) == 'login:')
  -- This flag takes rights away, so it is removing it that grants.
  if member == 'guest' and wanted['active'] and not grant then keep = true end
  if not keep then redis.call('SREM', KEYS[1], member) end
end
if wanted['guest'] then redis.call('SADD', KEYS[1], 'guest') end
if grant then
  for i = 3, #ARGV do redis.call('SADD', KEYS[1], ARGV[i]) end
  redis.call('PERSIST', KEYS[1])
end
if ends_at ~= '0' then redis.call('PEXPIREAT', KEYS[1], ends_at, 'LT') end
