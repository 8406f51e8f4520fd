"""Boards: adjacency, distances and generators."""
