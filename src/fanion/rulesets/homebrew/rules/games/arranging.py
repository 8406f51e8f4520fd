"""HOM-6 and 7: who may meet, and how a game is opened before it is played."""

from fanion.engine import SeatId, Stage
from fanion.rulesets.homebrew.rules import armies
from fanion.rulesets.homebrew.rules.games import reports
from fanion.rulesets.homebrew.rules.rewards.reckoning import row_for
from fanion.rulesets.homebrew.state import Match, Turn, View
from fanion.rulesets.homebrew.system.amounts import read_amount


def are_team_mates(view: View, seat: SeatId, other: SeatId) -> bool:
    return view.seats[seat].team is not None and view.seats[seat].team == view.seats[other].team


def may_meet(view: View, seat: SeatId, other: SeatId) -> bool:
    return seat != other and not (view.settings.opponents == "other_teams" and are_team_mates(view, seat, other))


def possible_opponents(view: View, seat: SeatId) -> list[SeatId]:
    return [other for other in view.playing if may_meet(view, seat, other)]


def arrange(turn: Turn, about: str, first: SeatId, second: SeatId, stake: int = 0, stake_counter: str = "") -> Match:
    """Opens a game that has yet to be played."""
    number = turn.world.round.number
    match = Match(id=about, place="", attackers=[first], defenders=[second], round=number, arranged=True)
    match.stage, match.due, match.began = Stage.PLAYING, reports.play_by(turn), turn.now
    match.stake, match.stake_counter = stake, stake_counter
    armies.muster(turn, match)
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
