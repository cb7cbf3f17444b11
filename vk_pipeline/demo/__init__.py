"""The whole path on one machine, against a stand-in for VK."""
