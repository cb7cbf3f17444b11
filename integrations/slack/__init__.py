"""Slack's formats: its markup, blocks, ids and timestamps."""
