"""The powers over seats, time and settings that the organiser has in every ruleset."""
