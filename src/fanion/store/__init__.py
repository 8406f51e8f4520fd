"""The database: its models, the one write path, and the clock."""
