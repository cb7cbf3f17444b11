"""Slack's formats: exports, message text, blocks and attachments."""
