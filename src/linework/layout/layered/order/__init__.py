"""Phase 3: order the nodes of each row so that few arcs cross."""
