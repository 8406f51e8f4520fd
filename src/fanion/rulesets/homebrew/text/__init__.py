"""The wording of the journal, and a system told in sentences."""
