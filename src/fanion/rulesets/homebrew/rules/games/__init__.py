"""How games arise, and how they are reported and settled."""
