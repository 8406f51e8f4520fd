"""COE-5: the climate, and the six pieces."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from fanion.engine import (
    Answer,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Number,
    Option,
    Preview,
    Refusal,
    Section,
    say,
    verbatim,
)
from fanion.rulesets.coe.state import Phase, Turn, View, enter
from fanion.rulesets.coe.text.terms import piece_name, piece_note


def decisions(view: View) -> Iterator[Decision]:
    seat = view.world.queue[0]
    yield PickTerrain(id=f"terrain/{seat}", actors=(seat,))


@dataclass(kw_only=True)
class PickTerrain(Decision):
    rule: ClassVar = "COE-5"

    def title(self, view: View) -> Message:
        if view.world.climate:
            return say(
                "Pick {n:# more piece|# more pieces} of terrain", n=view.settings.table_pieces - len(view.world.pieces)
            )
        return say("Pick the climate, and 1 to {n} pieces of terrain", n=view.settings.holders_pieces)

    def verb(self, view: View) -> Message:
        return say("Pick the terrain")

    def brief(self, view: View) -> list[Line]:
        if picked := [piece_name(view, kind) for kind in view.world.pieces]:
            return [Line(say("Already picked: {pieces}.", pieces=picked), rule=self.rule)]
        return [
            Line(
                say(
                    "Your opponent brings the number to {n}. The scouts decide who places them.",
                    n=view.settings.table_pieces,
                ),
                rule=self.rule,
            )
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        climates, fixed = view.settings.climates, view.world.climate
        options = [Option(key, verbatim(climate.name)) for key, climate in climates.items() if fixed in (None, key)]
        yield Choice("climate", say("Climate"), options, initial=options[0].value, shown=not fixed)
        yield Section("pieces", say("Pieces"), partial(self._counts, view, answer["climate"] or options[0].value))

    def _counts(self, view: View, name: str, answer: Answer) -> Iterator[Field]:
        climate = view.settings.climates[name]
        for kind in dict.fromkeys([climate.compulsory, *climate.others]):
            piece, least = view.settings.pieces[kind], int(kind == climate.compulsory and not view.world.climate)
            note = say("Compulsory. {note}", note=piece_note(view, kind)) if least else piece_note(view, kind)
            most = 1 if piece.linear else view.settings.table_pieces - 1
            yield Number(kind, piece_name(view, kind), 0, most, initial=least, help=note, symbol=piece.look)

    def check(self, view: View, climate: str, pieces: dict[str, int]) -> Preview:
        world, count, compulsory = view.world, sum(pieces.values()), view.settings.climates[climate].compulsory
        linear = [kind for kind in (*world.pieces, *_spread(pieces)) if view.settings.pieces[kind].linear]
        if len(linear) > 1:
            raise Refusal(say("The table takes one river or road at most."), self.rule)
        if world.climate and count != (missing := view.settings.table_pieces - len(world.pieces)):
            raise Refusal(say("Pick exactly {n}: you have {count}.", n=missing, count=count), self.rule)
        if not world.climate and not pieces[compulsory]:
            raise Refusal(
                say("This climate needs at least one: {piece}.", piece=piece_name(view, compulsory)), self.rule
            )
        if not world.climate and count > view.settings.holders_pieces:
            raise Refusal(
                say("Pick {n} at most: you have {count}.", n=view.settings.holders_pieces, count=count), self.rule
            )
        return Preview(confirm=say("Pick {n:# piece|# pieces}", n=count))

    def resolve(self, turn: Turn, climate: str, pieces: dict[str, int]) -> None:
        world = turn.world
        if not world.climate:
            world.climate = climate
            turn.tell("climate.picked", self.rule, who=turn.actor, climate=turn.settings.climates[climate].name)
        world.pieces += _spread(pieces)
        names = [turn.settings.pieces[kind].name for kind in _spread(pieces)]
        turn.tell("terrain.picked", self.rule, who=world.queue.pop(0), pieces=names)
        if not world.queue:
            enter(turn, Phase.SCOUTS)


def _spread(counts: dict[str, int]) -> list[str]:
    return [kind for kind, count in counts.items() for _ in range(count)]
