"""Stores an export, whatever its format, once it is in the neutral form."""
