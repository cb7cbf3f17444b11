"""Slack's Web API, as a translation into the actions that our own API calls."""
