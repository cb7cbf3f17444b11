-- A chat's keys and state, and the shape of a record's header (see record.py).
local CHAT_KEYS = 20
local FORMAT_VERSION, HEADER = 1, '>BBi8I4'

-- The chat whose keys (keys.ChatKeys) follow KEYS[offset].
local function open_chat(id, offset)
  local history, meta = KEYS[offset + 1], KEYS[offset + 2]
  local stored = redis.call('HMGET', meta,
    'first', 'revision', 'time', 'max_age', 'hidden_below', 'rule_version', 'last',
    'kept_max_age', 'kept_hidden_below')
  local first = tonumber(stored[1]) or 1
  local last = first + redis.call('LLEN', history) - 1
  return {
    id = tonumber(id), history = history, meta = meta, kept = KEYS[offset + 3],
    kept_records = KEYS[offset + 4], access = KEYS[offset + 5],
    read = KEYS[offset + 6], pins = KEYS[offset + 7], mentions = KEYS[offset + 8],
    files = KEYS[offset + 9], replies = KEYS[offset + 10], quiet = KEYS[offset + 11],
    seen = KEYS[offset + 12], outside_main = KEYS[offset + 13], threads = KEYS[offset + 14],
    thread_ends = KEYS[offset + 15], followers = KEYS[offset + 16], thread_news = KEYS[offset + 17],
    file_uses = KEYS[offset + 18], orphans = KEYS[offset + 19], feed = KEYS[offset + 20],
    -- `missing` is 0 unless Redis has lost or revived records. It is carried on for `doctor` to find.
    first = first, last = last, missing = (tonumber(stored[7]) or last) - last,
    revision = tonumber(stored[2]) or 0, time = tonumber(stored[3]) or 0,
    max_age = tonumber(stored[4]) or 0, hidden_below = tonumber(stored[5]) or 0,
    rule_version = tonumber(stored[6]) or 0,
    kept_max_age = tonumber(stored[8]) or 0, kept_hidden_below = tonumber(stored[9]) or 0,
  }
end

-- Once, after the last change that a script makes to the chat.
local function save_chat(chat)
  redis.call('HSET', chat.meta, 'first', chat.first, 'revision', chat.revision, 'time', chat.time,
    'last', chat.last + chat.missing)
end

-- `right` is 'r' (read) or 'w' (write). User 0 is the system.
local function may(chat, right, user_id)
  return tonumber(user_id) == 0 or redis.call('SISMEMBER', chat.access, right .. user_id) == 1
end

-- Before the list starts, there are only the records that a trim found kept.
local function record_at(chat, seq)
  if seq < chat.first then return redis.call('HGET', chat.kept_records, seq) end
  return redis.call('LINDEX', chat.history, seq - chat.first)
end

local function time_of(record)
  local _, _, time = struct.unpack(HEADER, record)
  return time
end

local function author_of(record)
  local _, _, _, author = struct.unpack(HEADER, record)
  return author
end
