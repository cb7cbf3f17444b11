--@include chat/history/lua/includes/announce.lua
--@include chat/history/lua/includes/visible.lua

-- Sets the age past which records are no longer served (0: none), and raises the rule version.
local function set_max_age(chat, seconds)
  if seconds ~= chat.max_age then
    -- What has expired stays hidden under a looser rule.
    local first = first_visible(chat)
    chat.max_age, chat.hidden_below = seconds, first > chat.first and first or 0
    redis.call('HSET', chat.meta, 'max_age', chat.max_age, 'hidden_below', chat.hidden_below)
    announce(chat, 'R', 0)
    save_chat(chat)
  end
  chat.rule_version = redis.call('HINCRBY', chat.meta, 'rule_version', 1)
end
