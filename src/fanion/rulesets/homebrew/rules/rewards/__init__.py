"""Works out what a club's sentences give, and applies it."""
