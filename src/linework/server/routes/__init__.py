"""The HTTP routes, by topic. Every module here is imported, and registers its own."""
