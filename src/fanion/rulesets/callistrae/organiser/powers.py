"""What the rulebook leaves to the organiser's goodwill: awards, airborne assaults, deadlines, tables and the deck."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Call,
    Choice,
    Choices,
    Decision,
    Field,
    Group,
    Line,
    Message,
    Number,
    Option,
    Preview,
    SeatId,
    Text,
    say,
    seat_options,
    verbatim,
)
from fanion.engine.organiser.extend_deadlines import ExtendDeadlines
from fanion.engine.parts.names import as_typed
from fanion.rulesets.callistrae.defaults import Faction, Stratagem
from fanion.rulesets.callistrae.rules import factions
from fanion.rulesets.callistrae.state import Kind, Phase, Turn, View
from fanion.rulesets.callistrae.text.terms import in_pr


def decisions(view: View) -> Iterator[Decision]:
    world = view.world
    if not view.viewer.organiser:
        return
    if world.phase not in (Phase.MUSTER, Phase.ENDED) and not view.live:
        yield ExtendDeadlines(move=_extend, awaited=[_awaited_deadline(view)], cites="CAL-15")
    kinds: dict[str, type[Decision]] = {"award": Award}
    if any(force.kind is Kind.FAC for force in world.forces.values()):
        kinds["airborne"] = GrantAirborne
    for name, kind in (kinds | {"table": SetTable, "deck": EditDeck}).items():
        yield kind(id=f"organiser/{name}", actors=(ORGANISER,), call=Call.MAY)


def _awaited_deadline(view: View) -> int:
    round = view.world.round
    match view.world.phase:
        case Phase.INITIATIVE:
            return round.rolls_due
        case Phase.ENCOUNTERS | Phase.TRUCE:
            return round.ends
    return round.arrival.due if round.arrival else round.due


def postpone(turn: Turn, delay: int) -> None:
    """Moves every deadline on by the time for which the clock stood still."""
    _extend(turn, lambda due: due + delay, passed_too=True)
    if arrival := turn.world.round.arrival:
        arrival.asked_at = min(turn.now, arrival.asked_at + delay)


def _extend(turn: Turn, later: Callable[[int], int], *, passed_too: bool = False) -> None:
    round = turn.world.round

    def moved(moment: int) -> int:
        return later(moment) if passed_too or moment > turn.now else moment

    round.rolls_due, round.moves_due, round.ends = map(moved, (round.rolls_due, round.moves_due, round.ends))
    round.due = later(round.due)
    if round.arrival:
        round.arrival.due = later(round.arrival.due)
    for clash in round.clashes.values():
        if clash.battle and clash.battle.due:
            clash.battle.due = later(clash.battle.due)


@dataclass(kw_only=True)
class Award(Decision):
    rule: ClassVar = "CAL-7"

    def title(self, view: View) -> Message:
        return say("Award Pr for a challenge or judgement")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice("seat", say("To whom"), seat_options(view.playing))
        yield Number("pr", say("Pr"), 1, 1000, initial=1)
        yield Text("why", say("What for"), 200, prose=True)

    def check(self, view: View, seat: SeatId, pr: int, why: str) -> Preview:
        line = Line(say("{who:seat} collects at the next harvest", who=seat), in_pr(pr), self.rule)
        return Preview(lines=[line], confirm=say("Make the award"))

    def resolve(self, turn: Turn, seat: SeatId, pr: int, why: str) -> None:
        turn.world.players[seat].awarded += pr
        turn.tell("organiser.awarded", self.rule, who=seat, n=pr, why=why)


@dataclass(kw_only=True)
class GrantAirborne(Decision):
    rule: ClassVar = "CAL-19"

    def title(self, view: View) -> Message:
        return say("Grant an airborne assault")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [
            Option(
                force.id,
                say("{who:seat} · {force}", who=force.owner, force=force.name),
                note=say("{n} left", n=force.airborne),
                seat=force.owner,
            )
            for force in view.world.forces.values()
            if force.kind is Kind.FAC
        ]
        yield Choice("force", say("Which FAC"), options)

    def resolve(self, turn: Turn, force: str) -> None:
        granted = turn.world.forces[force]
        granted.airborne += 1
        turn.tell("organiser.airborne", self.rule, who=granted.owner, force=granted.name)


@dataclass(kw_only=True)
class SetTable(Decision):
    rule: ClassVar = "CAL-25"

    def title(self, view: View) -> Message:
        return say("Give a faction a thematic table")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Text(
            "faction",
            say("Faction’s name"),
            help=say("As its player wrote it. A faction that has a table gets this one instead."),
        )
        missions = [Option(str(n), verbatim(name)) for n, name in view.settings.random_missions.items()]
        for face in (1, 2, 3):
            yield Choice(f"on_{face}", say("Mission on a {n}", n=face), missions)

    def resolve(self, turn: Turn, faction: str, **faces: str) -> None:
        settings = turn.settings
        missions = [dict(settings.random_missions[int(number)]) for number in faces.values()]
        if known := factions.named(settings.factions, faction):
            known.missions = missions
        else:
            settings.factions.append(Faction(as_typed(faction), missions))
        turn.tell("organiser.table", self.rule, faction=faction, missions=missions)


@dataclass(kw_only=True)
class EditDeck(Decision):
    rule: ClassVar = "CAL-26"
    basket: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Change the stratagem deck")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        cards = [
            Option(str(n), verbatim(c.name), note=verbatim(c.effect)) for n, c in enumerate(view.settings.stratagems)
        ]
        yield Choices("kept", say("Cards to keep"), cards, initial=[card.value for card in cards], shown=bool(cards))
        yield Group("added", say("New cards"), _card_fields, say("Add a card"), 50)

    def check(self, view: View, kept: list[str], added: list[Answer]) -> Preview:
        return Preview(
            lines=[Line(say("Cards in the deck"), verbatim(len(kept) + len(added)))], confirm=say("Save the deck")
        )

    def resolve(self, turn: Turn, kept: list[str], added: list[Answer]) -> None:
        deck = [turn.settings.stratagems[int(n)] for n in kept]
        deck += [Stratagem(as_typed(row["name"]), as_typed(row["effect"])) for row in added]
        turn.settings.stratagems = deck
        turn.tell("organiser.deck", self.rule, n=len(deck))


def _card_fields(row: Answer) -> Iterator[Field]:
    yield Text("name", say("Name"))
    yield Text("effect", say("Effect"), 300)
