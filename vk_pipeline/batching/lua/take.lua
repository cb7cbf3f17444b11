-- Moves the oldest waiting ids into a numbered batch in flight.
-- KEYS: the waiting set, the group's peers with waiting ids, its state, its batches in flight.
-- ARGV: peer id, the fewest ids that make a batch, the most.
-- Result: {number, "peer id id ..."}, or false if too few wait.
local waiting, peers, state, in_flight = unpack(KEYS)
local peer, fewest, most = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local count = redis.call('ZCARD', waiting)
if count < fewest then return false end

local ids = redis.call('ZRANGE', waiting, 0, most - 1)
local batch = peer .. ' ' .. table.concat(ids, ' ')
local number = redis.call('HINCRBY', state, 'last_batch', 1)
redis.call('HSET', in_flight, number, batch)
redis.call('ZREM', waiting, unpack(ids))
if count <= most then redis.call('SREM', peers, peer) end
return {number, batch}
