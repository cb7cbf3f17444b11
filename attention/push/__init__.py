"""Web Push (RFC 8030), with its encryption (RFC 8291) and VAPID (RFC 8292)."""
