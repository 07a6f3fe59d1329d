"""Where something was written in a source."""

Position = tuple[int, int]
"""Line and column, both counted from 1."""
