"""Incoming webhooks that take Slack's requests."""
