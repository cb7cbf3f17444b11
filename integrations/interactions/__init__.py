"""What people do to bots: slash commands and buttons, and what the bots answer."""
