"""A week of somebody's scheduled messages and reminders, and moving them in it."""
