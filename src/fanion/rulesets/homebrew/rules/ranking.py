"""HOM-26: the figures of players and teams, their ranks, and who holds each title."""

from fanion.engine import SeatId
from fanion.engine.parts.ranking import ranks_by
from fanion.rulesets.homebrew.rules import counters
from fanion.rulesets.homebrew.settings import RECORD_FIGURES
from fanion.rulesets.homebrew.state import View


def figure(view: View, holder: str, key: str) -> int:
    """Returns one figure of a player, a team or the campaign. A team's record is its players', leavers included."""
    if holder in view.settings.teams and (key in RECORD_FIGURES or view.settings.counters[key].holder == "player"):
        return sum(figure(view, seat, key) for seat in view.members(holder))
    if key in RECORD_FIGURES:
        return int(getattr(view.world.players[SeatId(holder)], key))
    return counters.balance(view, holder, key) or 0


def is_teams(view: View, key: str) -> bool:
    return key not in RECORD_FIGURES and view.settings.counters[key].holder == "team"


def player_figures(view: View) -> dict[SeatId, dict[str, int]]:
    """Returns the figures that rank each player. Where only teams' counters rank, players go by their wins."""
    keys = [key for key in view.settings.ranking if not is_teams(view, key)] or ["wins"]
    return {seat: {key: figure(view, seat, key) for key in keys} for seat in view.seats}


def team_figures(view: View) -> dict[str, dict[str, int]]:
    return {team: {key: figure(view, team, key) for key in view.settings.ranking} for team in view.settings.teams}


def player_ranks(view: View, figures: dict[SeatId, dict[str, int]]) -> dict[SeatId, int]:
    """Level players share a rank, and those who have left come last."""
    return ranks_by({seat: (not view.seats[seat].retired, *own.values()) for seat, own in figures.items()})


def leaders(view: View, key: str) -> tuple[list[str], int]:
    """Returns who is highest in one figure, and that figure. Nobody leads while all are level at their start."""
    holders: list[str] = [*view.settings.teams] if is_teams(view, key) else [*view.playing]
    figures = {holder: figure(view, holder, key) for holder in holders}
    best, start = max(figures.values(), default=0), 0 if key in RECORD_FIGURES else view.settings.counters[key].start
    untouched = all(each == start for each in figures.values())
    return [holder for holder, each in figures.items() if each == best and not untouched], best
