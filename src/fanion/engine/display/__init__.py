"""What a ruleset shows, as plain data built from a view. The web and the drawing code lay it out."""
