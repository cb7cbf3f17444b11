-- Comes before every script that writes. While a backup reads this script's slot, the slot has a
-- journal (see ops/backup/snapshot.py). Each command then goes there too: its length, its words.
local redis = redis
do
  local key = KEYS[1] or ''
  local journal = 'tc:backup:{' .. (string.match(key, '{(.-)}') or key) .. '}'
  -- pcall: while a cluster moves the slot, asking for a missing key is an error.
  if key ~= journal and redis.pcall('EXISTS', journal) == 1 then
    local call = redis.call
    local function call_and_note(...)
      local words, result = {...}, call(...)
      for i = 3, words[1] == 'XADD' and #words or 0 do
        if words[i] == '*' then words[i] = result or '*' break end
      end
      call('RPUSHX', journal, #words, unpack(words))
      return result
    end
    redis = setmetatable({call = call_and_note}, {__index = redis})
  end
end
