-- The least that any Redis scheduler can do: no access check, no record, no archive.
-- Like Tidechat, it takes a batch at once, and pushes and publishes once for each list.
-- KEYS: a sorted set of `list:text`.  ARGV: batch size.  Result: how many were moved.
local popped, by_list = redis.call('ZPOPMIN', KEYS[1], ARGV[1]), {}
for i = 1, #popped, 2 do
  local colon = string.find(popped[i], ':', 1, true)
  local list = string.sub(popped[i], 1, colon - 1)
  by_list[list] = by_list[list] or {}
  table.insert(by_list[list], string.sub(popped[i], colon + 1))
end
for list, texts in pairs(by_list) do
  redis.call('RPUSH', list, unpack(texts))
  redis.call('PUBLISH', 'bare', cmsgpack.pack(texts))
end
return #popped / 2
