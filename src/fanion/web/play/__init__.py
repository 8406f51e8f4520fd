"""What players look at: the home page, the map, battles, the standings, the journal and the rulebook."""
