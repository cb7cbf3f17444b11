"""The schedule in Redis. Each shard holds the entries of its own chats."""
