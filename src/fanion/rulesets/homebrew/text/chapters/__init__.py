"""A club's system as chapters of sentences, which the builder edits and the Rules page reads."""
