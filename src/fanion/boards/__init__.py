"""Boards: adjacency, distances and generators. Rulesets on hexes are written with these names."""

from fanion.boards.hex_maps import HEX_MAPS, hex_map, territory_scene
from fanion.boards.hexes import Hex, HexMap, distance

__all__ = ["HEX_MAPS", "Hex", "HexMap", "distance", "hex_map", "territory_scene"]
