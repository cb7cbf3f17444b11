"""Archives of pruned history: gzipped JSON Lines, as docs/retention.md describes them."""
