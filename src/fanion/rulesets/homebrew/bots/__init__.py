"""Bots that play any club's system, and the lab's model."""
