"""What the workspace keeps on disk: the SQLite store, its tables, and atomic file writes."""
