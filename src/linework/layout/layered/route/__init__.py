"""Phase 5: choose ports and tracks, and read off the routes."""
