"""The database: models, the one write path, and the clock."""
