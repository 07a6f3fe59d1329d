"""Rooms: the Yjs documents that people edit together, kept in step with their files."""
