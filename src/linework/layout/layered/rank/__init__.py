"""Phase 1: break cycles, and give every vertex its rank."""
