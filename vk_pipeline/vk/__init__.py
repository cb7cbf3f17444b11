"""VK's API, as far as the pipeline uses it."""
