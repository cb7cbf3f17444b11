"""Turning what people type and choose into instants. Nothing here touches a database."""
