"""What an organiser prepares before play: the campaign, its house rules, its map, and trials in the lab."""
