"""The jobs that call VK for a linked community."""
