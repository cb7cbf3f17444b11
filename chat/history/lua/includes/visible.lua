--@include chat/history/lua/includes/chat.lua
--@include chat/storage/lua/clock.lua

-- The first seq from `low` on whose time is at least `time`, or last + 1.
local function first_since(chat, time, low)
  if low > chat.last or time_of(record_at(chat, low)) >= time then return low end
  local high = chat.last + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    if time_of(record_at(chat, middle)) < time then low = middle + 1 else high = middle end
  end
  return low
end

-- What has outlived max_age stays in the list until a prune, but is never served.
local function first_visible(chat)
  local first = math.max(chat.first, chat.hidden_below)
  if chat.max_age == 0 then return first end
  return first_since(chat, now_ms() - chat.max_age * 1000, first)
end
