"""Phase 2: the harvest, and spending it."""
