"""A ruleset's settings: how they are declared, their schema, and checking what an organiser types."""
