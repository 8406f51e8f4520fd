"""Boards: adjacency, distances and generators. Rulesets on hexes are written with these names."""

from fanion.boards.hexes import Hex, HexMap, distance
from fanion.boards.islands import generate_island

__all__ = ["Hex", "HexMap", "distance", "generate_island"]
