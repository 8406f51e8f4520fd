"""A club's own spreadsheet of games and players, read so that a campaign can take it over."""
