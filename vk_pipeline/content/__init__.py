"""What a message holds: from VK's form to a record's, and back."""
