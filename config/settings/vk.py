"""The VK pipeline."""
