"""HOM-1: the teams and the world that a campaign opens with."""

from fanion.engine import Seat, SeatId, Team
from fanion.rulesets.homebrew.rules import players
from fanion.rulesets.homebrew.settings import Settings
from fanion.rulesets.homebrew.state import Player, World


def form_teams(settings: Settings, seats: dict[SeatId, Seat]) -> dict[str, Team]:
    """Deals the seats that the campaign opens with to the teams, in turn."""
    teams = list(settings.teams)
    for n, (name, seat) in enumerate(seats.items()):
        seat.team = teams[n % len(teams)] if teams else None
        seat.side = players.colour_of(settings, name, seat.team)
    return {key: Team(team.name, team.colour) for key, team in settings.teams.items()}


def begin(settings: Settings, seats: dict[SeatId, Seat], map_seed: int) -> World:
    return World(lot=map_seed, players={seat: Player() for seat in seats})
