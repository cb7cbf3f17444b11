"""Prometheus metrics. Each web process reports through Redis, so any of them can be asked."""
