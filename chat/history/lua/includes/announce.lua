--@include chat/history/lua/includes/feed.lua

-- Live events, laid out as chat/storage/events.py reads them.
local function publish(kind, target_id, revision, seq, client_id, payload)
  redis.call('PUBLISH', EVENTS,
    struct.pack('>c1I8I8I8I2', kind, target_id, revision, seq, #client_id) .. client_id .. payload)
end

-- Raises the chat's revision. `kind` is 'M' (new), 'C' (changed), 'T' (trimmed) or 'R' (reread).
local function announce(chat, kind, seq, record, client_id)
  chat.revision = chat.revision + 1
  publish(kind, chat.id, chat.revision, seq, client_id or '', record or '')
end

-- The records from `seq` on. Several travel as one event, of the kind 'S'.
local function announce_new(chat, seq, records, client_id)
  add_to_feed(chat, 'sent', seq, seq + #records - 1)
  if #records == 1 then return announce(chat, 'M', seq, records[1], client_id) end
  publish('S', chat.id, chat.revision + 1, seq, '', cmsgpack.pack(records))
  chat.revision = chat.revision + #records
end
