"""A trigram index of each shard, on this host's disk. It holds no text, and can be rebuilt."""
