"""Edits of scenes, hand edits written back into a source, and photos traced into drawings."""
