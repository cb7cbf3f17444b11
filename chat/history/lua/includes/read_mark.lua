-- Before `messages` are pushed in their authors' absence. One's own message is not unread, but
-- it does not mark other people's as read.
local function move_read_mark_past_own(chat, messages)
  local author, own = messages[1][1], 1
  if author == 0 or tonumber(redis.call('HGET', chat.read, author)) ~= chat.last then return end
  while messages[own + 1] and messages[own + 1][1] == author do own = own + 1 end
  redis.call('HSET', chat.read, author, chat.last + own)
end
