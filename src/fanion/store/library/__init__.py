"""What an organiser keeps between campaigns: maps and sets of house rules."""
