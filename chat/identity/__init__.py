"""Who is calling, and what people are called: all that a chat needs to know of an account."""
