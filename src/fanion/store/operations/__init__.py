"""Looking after an installation: backups, archives, upgrades, and the jobs that run in the background."""
