"""Phase 4: give every node its size, its x and its y."""
