"""Email about what a person has missed."""
