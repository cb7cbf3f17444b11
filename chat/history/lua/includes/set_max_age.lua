--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/kept.lua

-- Sets the ages past which records, and kept records, are no longer served (0: none), and raises
-- the rule version.
local function set_max_age(chat, seconds, kept_seconds)
  local first, changes = first_visible(chat), seconds ~= chat.max_age
  -- What has expired stays hidden under a looser rule.
  if kept_seconds ~= chat.kept_max_age then
    chat.kept_max_age, chat.kept_hidden_below = kept_seconds, first_visible_kept(chat, first)
    redis.call('HSET', chat.meta, 'kept_max_age', kept_seconds, 'kept_hidden_below', chat.kept_hidden_below)
    changes = changes or redis.call('EXISTS', chat.kept) == 1
  end
  if changes then
    chat.max_age, chat.hidden_below = seconds, first > chat.first and first or 0
    redis.call('HSET', chat.meta, 'max_age', chat.max_age, 'hidden_below', chat.hidden_below)
    announce(chat, 'R', 0)
    save_chat(chat)
  end
  chat.rule_version = redis.call('HINCRBY', chat.meta, 'rule_version', 1)
end
