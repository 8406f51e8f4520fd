"""All that comes before the first turn, from the armies to their deployment."""
