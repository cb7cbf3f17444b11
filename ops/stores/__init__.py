"""MySQL and Redis as a pair: whether they answer, belong together and suit this release."""
