"""Socket Mode: a bot connects to us and is sent its events, so it needs no public address."""
