"""Phase 3: the order of moves, where a force can go, and evading an attack."""
