"""What players do: the home page, the map, decisions, battles and the journal."""
