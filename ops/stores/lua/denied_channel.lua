-- KEYS: any key, to choose the server.  ARGV: channels.
-- Result: the first channel that the caller may not both publish and subscribe to, if any.
for _, channel in ipairs(ARGV) do
  if not (redis.acl_check_cmd('PUBLISH', channel, '') and redis.acl_check_cmd('SUBSCRIBE', channel)) then
    return channel
  end
end
