"""Its words: the journal's lines, the players' terms, and their French."""
