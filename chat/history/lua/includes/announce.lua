-- Live events, laid out as chat/live/events.py reads them.
local function publish(kind, target_id, revision, seq, client_id, payload)
  redis.call('PUBLISH', EVENTS,
    struct.pack('>c1I8I8I8I2', kind, target_id, revision, seq, #client_id) .. client_id .. payload)
end

-- Raises the chat's revision. `kind` is 'M' (new), 'C' (changed), 'T' (trimmed) or 'R' (reread).
local function announce(chat, kind, seq, record, client_id)
  chat.revision = chat.revision + 1
  publish(kind, chat.id, chat.revision, seq, client_id or '', record or '')
end
