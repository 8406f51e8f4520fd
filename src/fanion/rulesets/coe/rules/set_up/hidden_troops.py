"""Face-down tokens: reserves (COE-15, COE-16), a flank march (COE-17), an ambush (COE-19)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import (
    Answer,
    Choice,
    Choices,
    Decision,
    Field,
    Flag,
    Line,
    Message,
    Option,
    Preview,
    Refusal,
    SeatId,
    say,
    seat_only,
    verbatim,
)
from fanion.rulesets.coe.rules import geometry
from fanion.rulesets.coe.state import CAVALRY, Kind, Order, Phase, Token, Troop, Turn, View, enter, other, secrets
from fanion.rulesets.coe.text.terms import KINDS, TOKENS

_NO_FLANK = "none"


def decisions(view: View) -> Iterator[Decision]:
    return (HoldBack(id=f"tokens/{seat}", actors=(seat,), audience=seat_only(seat)) for seat in view.world.queue)


def hiding_places(view: View, seat: SeatId) -> list[str]:
    """Lists the zones whose piece allows an ambush, and has its centre outside the enemy's deployment zone."""
    return [
        name
        for name, zone in view.world.zones.items()
        if zone.piece and zone.centre and view.settings.pieces[zone.piece].ambush
        if not geometry.deploys_on(view, other(seat), zone.centre)
    ]


def may_hide(troop: Troop) -> bool:
    return troop.kind is Kind.INFANTRY and troop.order is not Order.CLOSE


def may_march(troop: Troop) -> bool:
    return troop.kind in (Kind.INFANTRY, Kind.LIGHT_CHARIOT, *CAVALRY)


def _options(troops: dict[str, Troop]) -> list[Option]:
    return [Option(key, verbatim(troop.name)) for key, troop in troops.items()]


def _tokens(
    held: list[str], ambush: bool, hidden: str, flank: str, marchers: list[str], leader: str
) -> dict[str, Token]:
    tokens = dict.fromkeys(held, Token.RESERVE)
    if ambush:
        return tokens | {hidden: Token.AMBUSH}
    return tokens if flank == _NO_FLANK else tokens | dict.fromkeys([*marchers, leader], Token(flank))


@dataclass(kw_only=True)
class HoldBack(Decision):
    rule: ClassVar = "COE-15"

    def title(self, view: View) -> Message:
        return say("Hold troops back, or none")

    def verb(self, view: View) -> Message:
        return say("Choose in secret")

    def brief(self, view: View) -> list[Line]:
        text = say(
            "Your opponent sees which troops you hold back, and any ambush markers, but never the tokens. For a "
            "flank march, hold back up to {n:# unit|# units} and a character.",
            n=view.settings.most_marchers,
        )
        return [Line(text, rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        seat = self.actors[0]
        troops = view.world.troops_of(seat)
        everyone = [Option(key, verbatim(troop.name), note=KINDS[troop.kind]) for key, troop in troops.items()]
        yield Choices("held", say("Held back"), everyone)
        held = {key: troops[key] for key in answer["held"]}

        hiders = _options(
            {key: troop for key, troop in held.items() if may_hide(troop)} if hiding_places(view, seat) else {}
        )
        yield Flag("ambush", say("Lay an ambush"), help=say("It rules out a flank march."), shown=bool(hiders))
        hiding = bool(hiders and answer["ambush"])
        yield Choice("hidden", say("In ambush"), hiders, initial=hiders[0].value if hiding else None, shown=hiding)

        marchers = _options({key: troop for key, troop in held.items() if may_march(troop)})
        leaders = _options({key: troop for key, troop in held.items() if not troop.is_unit})
        possible = bool(marchers and leaders and not hiding)
        flanks = [
            Option(_NO_FLANK, say("No march")),
            *(Option(side, TOKENS[side]) for side in (Token.LEFT, Token.RIGHT)),
        ]
        yield Choice("flank", say("Flank march"), flanks if possible else flanks[:1], initial=_NO_FLANK, shown=possible)
        marching = answer["flank"] not in (None, _NO_FLANK)
        first = [option.value for option in marchers[:1] if marching]
        yield Choices("marchers", say("Units on the march"), marchers, initial=first, shown=marching)
        nation = say("He leads only units of the main list, or allies of his own nation.")
        initial = leaders[0].value if marching else None
        yield Choice("leader", say("Led by"), leaders, initial=initial, help=nation, shown=marching)

    def check(self, view: View, **answer: Any) -> Preview:
        seat, troops = self.actors[0], view.world.troops
        units = len(view.world.units_of(seat))
        least = -(-units * view.settings.deployed_percent // 100)
        if (deployed := units - sum(troops[key].is_unit for key in answer["held"])) < least:
            text = say(
                "{share}% of your units must deploy: {least} of {n}, and not {deployed}.",
                share=view.settings.deployed_percent,
                least=least,
                n=units,
                deployed=deployed,
            )
            raise Refusal(text, "COE-16", field="held")
        if answer["ambush"] and not (answer["hidden"] and hiding_places(view, seat)):
            text = say("An ambush takes held-back infantry in open or skirmish order, and a piece to hide it in.")
            raise Refusal(text, "COE-19", field="ambush")
        if answer["flank"] != _NO_FLANK and not 0 < len(answer["marchers"]) <= view.settings.most_marchers:
            raise Refusal(
                say("A flank march takes from 1 to {n} units.", n=view.settings.most_marchers),
                "COE-17",
                field="marchers",
            )
        lines = [Line(verbatim(troops[key].name), TOKENS[token]) for key, token in _tokens(**answer).items()]
        if lines and not answer["ambush"] and answer["flank"] == _NO_FLANK:
            lines.insert(
                0, Line(say("Under the list, you may choose a flank march or an ambush, if these troops allow one."))
            )
        return Preview(lines=lines, confirm=say("Lay the tokens face down") if lines else say("Deploy everything"))

    def resolve(self, turn: Turn, **answer: Any) -> None:
        world, seat = turn.world, turn.actor
        turn.publish(["held", "ambush"])
        secrets(turn, seat).tokens = _tokens(**answer)
        for key in answer["held"]:
            world.troops[key].held = True
        names = [world.troops[key].name for key in answer["held"]]
        turn.tell("troops.held" if names else "troops.none_held", self.rule, who=seat, troops=names)
        if answer["ambush"]:
            world.armies[seat].markers = hiding_places(turn, seat)
            turn.tell("ambush.laid", "COE-19", who=seat, places=hiding_places(turn, seat))
        world.queue.remove(seat)
        if not world.queue:
            enter(turn, Phase.DEPLOYMENT)
