"""What an organiser does to a campaign under way: the desk, club nights, archives, erasure and backups."""
