"""Stores an export, whatever its format, once it is in the common form."""
