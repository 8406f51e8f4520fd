"""The pages of a battle between two players, who have no organiser and may share a phone."""
