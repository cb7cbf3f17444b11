"""Delayed delivery."""
