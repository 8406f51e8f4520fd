"""CYB-35: taking over an event that was begun on paper, between two rounds or overnight."""

from collections.abc import Iterator
from dataclasses import replace

from fanion.engine import Answer, Choice, Field, Flag, Line, Number, Option, Refusal, say, verbatim
from fanion.engine.forms.fields import holder_option
from fanion.engine.ruleset.desk import FromPaper
from fanion.rulesets.cybion.rules import days, missions
from fanion.rulesets.cybion.rules.battles import stages
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import SPACE, Phase, Round, Turn, View, armies_of
from fanion.rulesets.cybion.text.terms import in_capsules

_RULE = "CYB-35"
_NIGHT = "night"


def _fields(view: View, answer: Answer) -> Iterator[Field]:
    moments = [
        Option("1", say("During day 1")),
        Option(_NIGHT, say("Between the two days")),
        Option("2", say("During day 2")),
    ]
    first = say("Do the check-in before this: players cannot change alliance afterwards.")
    yield Choice("day", say("Where the event stands"), moments, initial="1", help=first)
    playing = answer["day"] != _NIGHT
    yield Number("rounds", say("Rounds played today"), 0, 99, initial=0, shown=playing)
    yield Flag("frozen", say("Today’s freeze has been called"), shown=playing)
    left, placed = list(view.teams), Refusal(say("It already has its place."))
    for n in range(1, len(view.teams)):
        options = [replace(holder_option(a), barred=None if a in left else placed) for a in view.teams]
        yield Choice(f"place{n}", say("Initiative: place {n}", n=n), options, initial=left[0], shown=playing)
        left = [alliance for alliance in left if alliance != answer[f"place{n}"]]


def _begin(turn: Turn, answer: Answer) -> None:
    world, night = turn.world, answer["day"] == _NIGHT
    world.day, world.phase = (1, Phase.NIGHT) if night else (int(answer["day"]), Phase.PLAY)
    placed = [answer[f"place{n}"] for n in range(1, len(turn.teams))]
    world.initiative = list(dict.fromkeys([*placed, *turn.teams]))
    world.round, world.frozen = Round(answer["rounds"]), night or answer["frozen"]
    world.freeze = days.freeze_time(turn, world.day)
    for holdings in world.alliances.values():
        holdings.zone_points = [0] if night or world.day == 2 else []


def _check(view: View) -> list[Line]:
    world = view.world
    if not any(zone.flag for zone in world.zones.values()):
        raise Refusal(say("No zone has a flag yet. Set the flags."), _RULE)
    lines = [Line(say("Play goes on with the start of day 2."), rule=_RULE)]
    if world.phase is Phase.PLAY:
        text = say("Play goes on with day {day}, round {n}.", day=world.day, n=world.round.number + 1)
        if world.frozen:
            text = say("Play goes on from the freeze of day {day}.", day=world.day)
        lines = [Line(text, rule=_RULE), Line(say("Initiative: {order:seat}.", order=world.initiative))]
        if not world.frozen:
            lines.append(Line(say("Freeze: {at:when}.", at=world.freeze)))
    aloft = sum(len(armies_of(view, alliance, SPACE)) for alliance in view.teams)
    lines.append(Line(say("Armies in space"), verbatim(aloft)))
    lines.append(Line(say("The pool"), in_capsules(holders.count(view, holders.POOL))))
    return [*lines, *_warnings(view)]


def _warnings(view: View) -> Iterator[Line]:
    world = view.world
    if blank := [alliance for alliance, holdings in world.alliances.items() if holdings.zone_points == [0]]:
        yield Line(say("Nothing is banked for day 1: {who:seat}.", who=blank), rule="CYB-27", warning=True)
    if idle := [place for place, zone in world.zones.items() if zone.depot and not zone.depot.operational]:
        yield Line(say("COS that are not operational: {places:place}.", places=idle), rule="CYB-15", warning=True)
    if facing := _facing(view):
        text = say("A battle opens at once, with objectives of its own, on {places:place}.", places=facing)
        yield Line(text, rule="CYB-4", warning=True)
    text = say("Fanion deals no mission for a day that has begun. Write today’s in, and give past ones as awards.")
    yield Line(text, rule="CYB-25")


def _facing(view: View) -> list[str]:
    return [place for place, zone in view.world.zones.items() if zone.intruder]


def _resume(turn: Turn) -> None:
    for army in turn.world.armies.values():
        army.landed, army.since = True, turn.now
    holders.learn_afresh(turn)
    missions.hand_out(turn)
    for place in _facing(turn):
        stages.begin(turn, place)


PAPER = FromPaper(
    possible=lambda view: view.world.phase is Phase.CHECK_IN, fields=_fields, begin=_begin, check=_check, resume=_resume
)
