"""Phase 2: make rows of real and dummy nodes, so that every segment joins neighbouring rows."""
