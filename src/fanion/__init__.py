"""Fanion runs a wargame club's campaign. These names play one in memory, with no server."""

from fanion.engine import ORGANISER, Game, Refusal, new_game

__all__ = ["ORGANISER", "Game", "Refusal", "new_game"]
