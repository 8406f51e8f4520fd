"""What rules work with: the state and its views, dice, the turn, decisions, and a battle's record."""
