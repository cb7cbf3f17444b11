-- KEYS: the chat's keys.  ARGV: chat id, a time (0: none).  Result: the fields of span.Span.
--@include chat/history/lua/includes/kept.lua
local chat, time = open_chat(ARGV[1], 0), tonumber(ARGV[2])
local since = first_since(chat, time, chat.first)
if time ~= 0 and since == chat.first then
  local kept = kept_between(chat, 0, chat.first - 1)
  since = kept[count_older(chat, kept, time) + 1] or since
end
return {
  chat.first, first_visible(chat), since, chat.last,
  chat.time, chat.max_age, chat.rule_version, chat.kept_max_age,
}
