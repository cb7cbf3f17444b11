-- An author's recent client ids in one chat: a string of 8-byte digests, each followed by its
-- seq. That costs 14 bytes a message, where a key or a sorted-set member would cost about 100.
local SENT_BYTES, SENT_SECONDS = 1000 * 14, 7 * 86400

local function recall_sent(key, digest)
  local sent = redis.call('GET', key) or ''
  local at = string.find(sent, digest, 1, true)
  return at and (struct.unpack('>I6', sent, at + 8))
end

local function remember_sent(key, digest, seq)
  if redis.call('APPEND', key, digest .. struct.pack('>I6', seq)) > 2 * SENT_BYTES then
    redis.call('SET', key, redis.call('GETRANGE', key, -SENT_BYTES, -1))
  end
  redis.call('EXPIRE', key, SENT_SECONDS)
end
