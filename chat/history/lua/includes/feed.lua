-- The shard's change feed, as feed.py reads it. At about 20 bytes an entry, it stays under 100 kB.
local FEED_LENGTH = 4000

local function add_to_feed(chat, kind, first, last, detail)
  redis.call('XADD', chat.feed, 'MAXLEN', '~', FEED_LENGTH, '*',
    'chat', chat.id, 'kind', kind, 'first', first, 'last', last, 'detail', detail or '')
end
