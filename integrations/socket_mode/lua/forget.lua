-- KEYS: the bot's positions, events, tries, due times.  ARGV: the id of an event.
--@include integrations/socket_mode/lua/includes/queue.lua
forget(ARGV[1])
