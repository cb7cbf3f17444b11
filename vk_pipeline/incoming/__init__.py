"""How new message ids reach the pipeline: the Callback API and Long Poll."""
