"""What can be said of a club's system before anyone plays it: its dice, its mistakes and the templates."""
