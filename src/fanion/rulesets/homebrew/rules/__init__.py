"""The rules of play, one file for each part of the rulebook."""
