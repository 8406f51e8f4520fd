"""A battle's report: who won (CAL-28), and which units are out of action (CAL-30 to CAL-32)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

from fanion.engine import (
    Answer,
    Choice,
    Choices,
    Field,
    Line,
    Message,
    Number,
    Option,
    Preview,
    Stage,
    hand_over,
    say,
    seat_only,
    verbatim,
)
from fanion.engine.parts.real_dice import dice_field
from fanion.rulesets.callistrae.rules import armies, ledger
from fanion.rulesets.callistrae.rules.battles import retreats
from fanion.rulesets.callistrae.settings import Settings
from fanion.rulesets.callistrae.state import Encounter, Phase, Presence, Side, Turn, Unit, View, World
from fanion.rulesets.callistrae.text.terms import at_least, in_points

GARRISON = "garrison"
"""The id of the unit that stands for an outpost's garrison (CAL-17). It belongs to no force."""

AFTER_THE_MOVES = Line(say("It takes effect once everyone has moved."), rule="CAL-35")

_ROLES = ("attacker", "defender")


def unit_name(unit: Unit) -> Message:
    return say("Garrison") if unit.id == GARRISON else verbatim(unit.name)


def fighter_option(settings: Settings, unit: Unit) -> Option:
    return (
        Option(unit.id, unit_name(unit), price=in_points(unit.points))
        if unit.id == GARRISON
        else armies.unit_option(settings, unit)
    )


def _role(battle: Encounter, side: Side) -> str:
    return _ROLES[side is battle.defender]


def _withdrawn(battle: Encounter, report: Answer) -> Side | None:
    return next((side for side in battle.sides if report["result"] == f"{_role(battle, side)}_withdrew"), None)


def _lost(battle: Encounter, side: Side, report: Answer) -> list[Unit]:
    return [unit for unit in side.units if unit.id in report[f"{_role(battle, side)}_lost"]]


def report_fields(view: View, battle: Encounter, answer: Answer) -> Iterator[Field]:
    options = [Option(_role(battle, s), say("{who:seat} wins", who=s.seat), seat=s.seat) for s in battle.sides]
    options.append(Option("draw", say("Drawn mission")))
    options += [Option(f"{_role(battle, s)}_withdrew", say("{who:seat} withdrew", who=s.seat)) for s in battle.sides]
    rolled = next((f"{_role(battle, side)}_withdrew" for side in battle.sides if side.withdrew), None)
    yield Choice("result", say("Result"), options, initial=rolled)

    withdrawn = _withdrawn(battle, answer)
    for side in battle.sides:
        kinds = (
            say("Destroyed, routed or immobilised.")
            if side is withdrawn
            else say("Destroyed, routed, fleeing or immobilised.")
        )
        units = [fighter_option(view.settings, unit) for unit in side.units]
        yield Choices(f"{_role(battle, side)}_lost", say("{who:seat}’s losses", who=side.seat), units, help=kinds)
    lost = _lost(battle, withdrawn, answer) if withdrawn else []
    standing = (
        [fighter_option(view.settings, unit) for unit in withdrawn.units if unit not in lost] if withdrawn else []
    )
    yield Choices("caught", say("In melee or fleeing at the withdrawal"), standing, shown=withdrawn is not None)

    for side in battle.sides:
        enemy = battle.against(side)
        ticked = armies.points(_lost(battle, enemy, answer))
        yield Number(
            f"{_role(battle, side)}_kills",
            say("Points destroyed or driven off by {who:seat}", who=side.seat),
            0,
            armies.points(enemy.units),
            help=say("Leave empty to count the losses ticked above: {n}.", n=ticked),
            optional=True,
            shown=answer["result"] == "draw",
        )

    if not view.live:
        return
    for name, _, tested, _ in _tests(battle, answer):
        label = say("Real dice for {units}, in that order", units=[unit.name for unit in tested])
        yield dice_field(len(tested), name, label, shown=bool(tested))


def _tests(battle: Encounter, report: Answer) -> Iterator[tuple[str, Side, list[Unit], str]]:
    """Yields each set of dice that a report calls for: its field, the side, the units that it is for, and the rule."""
    for side in battle.sides:
        lost = [unit for unit in _lost(battle, side, report) if unit.id != GARRISON]
        yield f"{_role(battle, side)}_dice", side, lost, "CAL-31"
    withdrawn = _withdrawn(battle, report)
    side, caught = (withdrawn, report["caught"]) if withdrawn else (battle.attacker, [])
    yield "caught_dice", side, [unit for unit in side.units if unit.id in caught and unit.id != GARRISON], "CAL-32"


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: Side
    key: str
    scores: tuple[int, int] = (0, 0)
    """The winner's kill score, then the loser's."""


def kill_score(view: View, battle: Encounter, side: Side, report: Answer) -> int:
    """CAL-28: returns a side's VP for the enemy points that it destroyed, rounded down."""
    killed: int | None = report[f"{_role(battle, side)}_kills"]
    if killed is None:
        killed = armies.points(_lost(battle, battle.against(side), report))
    return killed // view.settings.points_per_vp


def verdict(view: View, battle: Encounter, report: Answer) -> Verdict:
    if withdrawn := _withdrawn(battle, report):
        return Verdict(battle.against(withdrawn), "battle.won_by_withdrawal")
    if report["result"] != "draw":
        return Verdict(battle.sides[_ROLES.index(report["result"])], "battle.won")
    attack, defence = (kill_score(view, battle, side, report) for side in battle.sides)
    if attack != defence:
        scores = (max(attack, defence), min(attack, defence))
        return Verdict(battle.sides[defence > attack], "battle.won_on_kills", scores)
    return Verdict(better_initiative(view.world, battle), "battle.won_on_initiative", (attack, defence))


def better_initiative(world: World, battle: Encounter) -> Side:
    """Returns the side with the better initiative roll.

    A player on reconnaissance has the worst. If both are on reconnaissance, the defender has the better.
    """
    players = [side.seat for side in battle.sides]
    first = next((seat for seat in world.round.ranking if seat in players), battle.defender.seat)
    return battle.side(battle.favoured or first)


def check(view: View, battle: Encounter, report: Answer) -> Preview:
    settings, result = view.settings, verdict(view, battle, report)
    winner, loser = result.winner, battle.against(result.winner)
    lines = [
        Line(say("This differs from the sheet, where {who:seat} withdrew.", who=side.seat), rule="CAL-32", warning=True)
        for side in battle.sides
        if side.withdrew and side is not _withdrawn(battle, report)
    ]
    if withdrawn := _withdrawn(battle, report):
        lines.append(Line(say("{who:seat} withdrew", who=withdrawn.seat), rule="CAL-32"))
    if report["result"] == "draw":
        for side in battle.sides:
            score = say("{n} VP", n=kill_score(view, battle, side, report))
            lines.append(Line(say("Kill score of {who:seat}", who=side.seat), score, "CAL-28"))
    if result.key == "battle.won_on_initiative":
        lines.append(Line(say("The tie goes to the better initiative roll."), rule="CAL-28"))
    lines.append(
        Line(say("{who:seat} controls {hex}, free of charge.", who=winner.seat, hex=battle.place), rule="CAL-28")
    )
    for side in battle.sides:
        if lost := [unit for unit in _lost(battle, side, report) if unit.id != GARRISON]:
            text = say(
                "{who:seat} loses {units}. Each is out of action, except on a roll of {face}.",
                who=side.seat,
                units=[unit.name for unit in lost],
                face=at_least(settings.recover_on),
            )
            lines.append(Line(text, rule="CAL-31"))
    if caught := [unit.name for unit in loser.units if unit.id in report["caught"] and unit.id != GARRISON]:
        text = say(
            "Caught in the withdrawal: {units}. Each is out of action on {face} or less.",
            units=caught,
            face=settings.withdrawal_loss_up_to,
        )
        lines.append(Line(text, rule="CAL-32"))
    for name, _, units, rule in _tests(battle, report):
        for unit, face in zip(units, report.get(name) or (), strict=False):
            lines.append(Line(say("Real die for {unit}", unit=unit.name), verbatim(face), rule))
    if view.world.phase is not Phase.ENCOUNTERS:
        lines.append(AFTER_THE_MOVES)
    return Preview(
        say("Victory for {who:seat}", who=winner.seat), lines + retreats.outlook(view, battle, winner, loser)
    )


def reveal_stratagems(turn: Turn, battle: Encounter) -> None:
    """CAL-26: shows both sides' stratagems to everyone."""
    for side in battle.sides:
        if card := turn.reveal(seat_only(side.seat)).stratagems.pop(battle.id, None):
            side.stratagem = card
            turn.tell("stratagem.revealed", "CAL-26", topic=battle.id, who=side.seat, name=card.name)


def settle(turn: Turn, battle: Encounter) -> None:
    settings, report = turn.settings, battle.report
    result = verdict(turn, battle, report)
    _award(turn, battle, result)
    out_on = {"CAL-31": range(1, settings.recover_on), "CAL-32": range(1, settings.withdrawal_loss_up_to + 1)}
    for name, side, units, rule in _tests(battle, report):
        for unit, face in zip(units, report.get(name) or repeat(None), strict=False):
            retreats.roll_for_unit(turn, battle, side, unit.id, rule, out_on=out_on[rule], real=face)
    retreats.begin(turn, battle, battle.against(result.winner))


def walkover(turn: Turn, battle: Encounter, loser: Side) -> None:
    """CAL-21: settles a battle without a game, against a side that has no fit unit."""
    battle.stage, battle.due = Stage.SETTLED, None
    turn.tell("battle.walkover", "CAL-21", topic=battle.id, who=loser.seat, hex=battle.place)
    _award(turn, battle, Verdict(battle.against(loser), "battle.won"))
    retreats.begin(turn, battle, loser)


def forfeit(turn: Turn, battle: Encounter, absent: Side) -> None:
    """CAL-35: gives the absent side a defeat in which it loses no unit."""
    _award(turn, battle, Verdict(battle.against(absent), "battle.won"))
    retreats.begin(turn, battle, absent, fought=False)


def _award(turn: Turn, battle: Encounter, result: Verdict) -> None:
    seat, other = result.winner.seat, battle.against(result.winner).seat
    won, lost = result.scores
    battle.winners = [seat]
    sums = ledger.score_victory(turn.world, seat)
    if turn.world.players[seat].presence is Presence.PLAYING:
        sums += hand_over(turn.world.control, battle.hex, seat)
    rule = "CAL-32" if result.key == "battle.won_by_withdrawal" else "CAL-28"
    turn.tell(result.key, rule, topic=battle.id, sums=sums, who=seat, other=other, hex=battle.place, won=won, lost=lost)
