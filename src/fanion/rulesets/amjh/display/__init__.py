"""What it shows: the map, the battle sheet, the status, the players' pages and the rulebook."""
