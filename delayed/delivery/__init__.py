"""What `deliver_delayed` does. The locks only save work: exactly-once is in the scripts."""
