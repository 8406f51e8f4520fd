"""HOM-7 and 18: who may meet, and what each of them brings to the table."""

from fanion.engine import SeatId, Stage
from fanion.rulesets.homebrew.rules.games import reports
from fanion.rulesets.homebrew.rules.rewards.conditions import gap
from fanion.rulesets.homebrew.rules.rewards.reckoning import row_for
from fanion.rulesets.homebrew.state import Match, Turn, View
from fanion.rulesets.homebrew.system.amounts import read_amount


def are_team_mates(view: View, seat: SeatId, other: SeatId) -> bool:
    return view.seats[seat].team is not None and view.seats[seat].team == view.seats[other].team


def may_meet(view: View, seat: SeatId, other: SeatId) -> bool:
    return seat != other and not (view.settings.opponents == "other_teams" and are_team_mates(view, seat, other))


def possible_opponents(view: View, seat: SeatId) -> list[SeatId]:
    return [other for other in view.playing if may_meet(view, seat, other)]


def army_points(view: View, seat: SeatId, opponents: list[SeatId]) -> int:
    """Returns the round's army size, with what rewards have added and the catch-up of a player who is behind."""
    points = view.settings.army_size(view.world.round.number) + view.world.players[seat].extra_points
    if rules := view.settings.catch_up:
        behind = rules.points * gap(view, seat, opponents, rules.counter)
        points += min(behind, rules.most or behind)
    return points


def armies(view: View, match: Match) -> dict[SeatId, int]:
    found = {seat: army_points(view, seat, list(match.opponents_of(seat))) for seat in match.seats}
    return {seat: points for seat, points in found.items() if points}


def arrange(turn: Turn, about: str, first: SeatId, second: SeatId, stake: int = 0, stake_counter: str = "") -> Match:
    """Opens a game that has yet to be played."""
    number = turn.world.round.number
    match = Match(id=about, place="", attackers=[first], defenders=[second], round=number, arranged=True)
    match.stage, match.due, match.began = Stage.PLAYING, reports.play_by(turn), turn.now
    match.stake, match.stake_counter, match.armies = stake, stake_counter, armies(turn, match)
    turn.world.matches[about] = match
    turn.tell("game.arranged", topic=about, who=first, other=second)
    rules = turn.settings.round_rules(number)
    match.scenario = rules.scenario
    if table := turn.settings.tables.get(rules.scenario_table):
        dice = read_amount(table.dice)
        roll = turn.roll_aside(f"{about}/scenario", dice.count, sides=dice.sides)
        match.scenario = row_for(table, roll).text
        turn.show(roll)
        turn.tell("game.scenario", topic=about, text=match.scenario)
    return match
