"""Taking data out: one chat, one person's data, or the whole site."""
