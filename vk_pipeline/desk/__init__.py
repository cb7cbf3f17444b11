"""The desk: a thread for each customer, and a queue of those who wait."""
