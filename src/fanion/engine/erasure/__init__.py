"""Takes the words that one person typed out of a journal, and seals its chain again."""
