"""A battle, from its preparation to its aftermath. `stages` is the place to start reading."""
