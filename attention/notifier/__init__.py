"""The process that tells tabs and push services of new messages."""
