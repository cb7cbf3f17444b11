"""Building blocks for writing our Markdown from other chats' formatting."""
