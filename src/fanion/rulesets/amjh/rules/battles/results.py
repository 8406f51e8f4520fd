"""AMJ-15: the joint report, and what each side scores by it (AMJ-12, AMJ-14)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from fanion.engine import Answer, Choice, Field, Line, Message, Number, Option, Preview, SeatId, Section, Stage, say
from fanion.engine.battles.rules import Annex
from fanion.engine.parts.names import named
from fanion.rulesets.amjh.rules import armies, ledger
from fanion.rulesets.amjh.rules.battles import combat_ratio, damage, preparation
from fanion.rulesets.amjh.settings import Settings
from fanion.rulesets.amjh.state import Engagement, Turn, View

SIDES = ("first", "second")
_MOST_POINTS = 99


@dataclass(frozen=True, slots=True)
class Result:
    seats: list[SeatId]
    vp: int
    op: int
    multiplier: int = 1
    absent: bool = False


def report_fields(view: View, battle: Engagement, answer: Answer) -> Iterator[Field]:
    options = [
        Option("played", say("We played")),
        *(
            Option(f"{name}_absent", say("Forfeit by {who:seat}", who=side))
            for name, side in zip(SIDES, battle.sides, strict=True)
        ),
        Option("both_absent", say("Forfeit by both")),
    ]
    yield Choice("outcome", say("The game"), options, initial="played")
    known = combat_ratio.seen(view, battle)
    for n, (name, side) in enumerate(zip(SIDES, battle.sides, strict=True)):
        fields = partial(_side_fields, view.settings, known.pl[n] if known else None, answer["outcome"] == "played")
        yield Section(name, named(side), fields)


def _side_fields(settings: Settings, pl: int | None, played: bool, given: Answer) -> Iterator[Field]:
    yield armies.level_field(settings, pl)
    yield Number("vp", say("VP at the table"), 0, _MOST_POINTS, initial=0, shown=played)
    usual = _usual_op(settings, given) if given["pl"] else None
    yield Number("op", say("OP at stake"), 0, max(_MOST_POINTS, usual or 0), initial=usual, shown=played)


def _usual_op(settings: Settings, side: Answer) -> int:
    return settings.usual_op[int(side["pl"]) - 1]


def outcome(view: View, battle: Engagement, report: Answer) -> list[Result]:
    """Returns what each side scores by a report. The ratio is left out for a viewer who does not know the odds."""
    settings, known = view.settings, combat_ratio.seen(view, battle)
    factors = combat_ratio.multipliers(settings, known) if known else (1, 1)
    found = []
    for name, seats, factor in zip(SIDES, battle.sides, factors, strict=True):
        if report["outcome"] == "played":
            found.append(Result(seats, report[name]["vp"], report[name]["op"], factor))
        elif report["outcome"] in (f"{name}_absent", "both_absent"):
            found.append(Result(seats, 0, _usual_op(settings, report[name]), absent=True))
        else:
            found.append(
                Result(seats, settings.forfeit_vp, settings.forfeit_op, factor if settings.forfeit_ratio else 1)
            )
    return found


def check(view: View, battle: Engagement, report: Answer) -> Preview:
    settings, known, played = view.settings, combat_ratio.seen(view, battle), report["outcome"] == "played"
    sides, lines = outcome(view, battle, report), []
    for n, (name, result) in enumerate(zip(SIDES, sides, strict=True)):
        vp = result.vp * result.multiplier
        sum_ = f"{result.vp} × {result.multiplier} = {vp}" if result.multiplier > 1 else str(vp)
        figure = say("{vp} VP for {op} OP", vp=sum_, op=result.op)
        lines.append(Line(named(result.seats), figure, "AMJ-14" if played else "AMJ-12"))
        if known and int(report[name]["pl"]) != known.pl[n]:
            text = say("The sheet has {who:seat} at PL {n}.", who=result.seats, n=known.pl[n])
            lines.append(Line(text, rule="AMJ-15", warning=True))
        if played and result.op != (usual := _usual_op(settings, report[name])):
            text = say("At PL {pl}, the usual OP are {n}.", pl=report[name]["pl"], n=usual)
            lines.append(Line(text, rule="AMJ-15", warning=True))
    if played and not known:
        lines += combat_ratio.lines(view, battle)
    return Preview(_headline(sides), lines)


def _winners(sides: list[Result]) -> list[SeatId]:
    """Returns the side with more VP at the table, before the ratio, or nobody after a draw."""
    low, high = sorted(sides, key=lambda result: (result.vp, not result.absent))
    drawn = high.vp == low.vp and high.absent == low.absent
    return [] if drawn else high.seats


def _headline(sides: list[Result]) -> Message:
    if winners := _winners(sides):
        loser_has_the_ratio = any(result.multiplier > 1 and result.seats != winners for result in sides)
        if loser_has_the_ratio:
            return say("Victory at the table for {who:seat}", who=winners)
        return say("Victory for {who:seat}", who=winners)
    return say("Not played") if sides[0].absent else say("A draw")


def settle(turn: Turn, battle: Engagement) -> None:
    sides, played = outcome(turn, battle, battle.report), battle.report["outcome"] == "played"
    battle.winners = _winners(sides)
    for result in sides:
        turn.reveal(turn.allies_of(result.seats[0]))
        vp, term = result.vp * result.multiplier, "term.battle" if played else "term.forfeit"
        key = "score.played" if played else "score.absent" if result.absent else "score.walkover"
        for seat in result.seats:
            battle.scores[seat] = (vp, result.op)
            sums = ledger.score(turn, seat, [(term, result.vp), ("term.ratio", vp - result.vp)], [(term, result.op)])
            if not turn.settings.income_after_ratio:
                turn.world.round.earned[seat] -= vp - result.vp
            rule = "AMJ-14" if played else "AMJ-12"
            turn.tell(key, rule, topic=battle.id, sums=sums, who=seat, vp=vp, op=result.op, place=battle.place)
    annexes = battle.take_annexes(turn)
    if not played:
        return preparation.refund_support(turn, battle)
    for seat, annex in annexes.items():
        damage.inflict(turn, battle, seat, annex)


def forfeit_report(view: View, battle: Engagement, absent: list[list[SeatId]]) -> Answer:
    """Returns the report of a battle that one side or both forfeit. The viewer must know the odds."""
    known = combat_ratio.seen(view, battle)
    assert known is not None
    who = "both" if len(absent) > 1 else SIDES[battle.sides.index(absent[0])]
    return {"outcome": f"{who}_absent"} | {side: {"pl": str(pl)} for side, pl in zip(SIDES, known.pl, strict=True)}


def forfeit(turn: Turn, battle: Engagement, absent: list[list[SeatId]]) -> None:
    battle.report, battle.stage, battle.due = forfeit_report(turn, battle, absent), Stage.SETTLED, None
    battle.objection = ""
    settle(turn, battle)


def _who_records_damage(battle: Engagement, report: Answer) -> list[SeatId]:
    return [*battle.attackers, *battle.defenders] if report["outcome"] == "played" else []


ANNEX = Annex(say("Your damage"), say("No damage taken"), _who_records_damage, damage.annex_fields, damage.annex_lines)
