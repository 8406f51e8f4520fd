"""The game itself: arrivals, ambushes, shooting and tests."""
