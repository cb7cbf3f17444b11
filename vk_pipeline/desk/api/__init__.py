"""The desk's routes."""
