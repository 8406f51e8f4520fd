"""The pages of a campaign in which players log the games that they like: its first screen, its shop and its start."""
