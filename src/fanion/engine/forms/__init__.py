"""The fields of a decision, and reading an answer against them."""
