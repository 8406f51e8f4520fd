"""Getting a battle arranged, reported and settled, in the same way under every ruleset."""
