"""The journal, and all that reads or replays it: verifying, corrections and take-backs."""
