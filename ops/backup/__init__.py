"""One archive with everything: Redis, MySQL and files. docs/backup.md describes its format."""
