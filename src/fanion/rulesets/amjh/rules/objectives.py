"""Personal objectives (AMJ-3), and the verdict that they may tip (AMJ-25)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Call,
    Choices,
    Decision,
    Field,
    Flag,
    Group,
    Line,
    Message,
    Number,
    Option,
    Preview,
    SeatId,
    Text,
    say,
    seat_only,
    verbatim,
)
from fanion.engine.basics.previews import Missing
from fanion.engine.parts.names import as_typed
from fanion.engine.parts.ranking import first_placed
from fanion.rulesets.amjh.defaults import Objective
from fanion.rulesets.amjh.rules import ledger
from fanion.rulesets.amjh.state import Phase, Round, Turn, View, choice_due


def deal(turn: Turn) -> None:
    """Draws an objective for each player who has none.

    Each is drawn from the whole list, so that a player's own says nothing of another's.
    """
    listed = turn.settings.objectives
    if not listed:
        return
    for seat in turn.playing:
        secret = seat_only(seat)
        if turn.drawers[secret].objective:
            continue
        objective = listed[turn.roll(f"objective/{seat}", sides=len(listed), audience=secret) - 1]
        turn.drawers[secret].objective = objective
        turn.tell("objective.dealt", "AMJ-3", audience=secret, who=seat, name=objective.name, text=objective.text)


def seen(view: View, seat: SeatId) -> Objective | None:
    drawer = view.drawers.get(seat_only(seat))
    return view.world.players[seat].objective or (drawer.objective if drawer else None)


def decisions(view: View) -> Iterator[Decision]:
    world, seat = view.world, view.viewer.seat
    if world.phase in (Phase.MUSTER, Phase.DEPLOYMENT):
        yield EditObjectives(id="organiser/objectives", actors=(ORGANISER,), call=Call.MAY)
    elif world.phase is Phase.VERDICT:
        yield Judge(id="verdict", actors=(ORGANISER,), due=world.round.due)
    elif world.phase is not Phase.ENDED:
        if seat in view.seats and seen(view, seat) and not world.players[seat].objective:
            yield Claim(id=f"objective/{seat}", actors=(seat,), call=Call.MAY)
        if claims := [player for player in world.players.values() if player.objective]:
            call = Call.MAY if all(player.bonus for player in claims) else Call.INVITED
            yield Judge(id="organiser/judge", actors=(ORGANISER,), call=call)


def call_verdict(turn: Turn) -> None:
    world = turn.world
    for seat, player in world.players.items():
        if not player.objective:
            _reveal(turn, seat, "objective.revealed")
    none_dealt = not any(player.objective for player in world.players.values())
    world.phase, world.round = Phase.VERDICT, Round(due=choice_due(turn), ruled=none_dealt)


def finish(turn: Turn) -> None:
    turn.world.phase = Phase.ENDED
    turn.tell("campaign.ended", "AMJ-25", who=first_placed(ledger.ranks(turn)))
    turn.finish()


def _reveal(turn: Turn, seat: SeatId, key: str) -> None:
    if objective := turn.reveal(seat_only(seat)).objective:
        turn.world.players[seat].objective = objective
        turn.tell(key, "AMJ-3", who=seat, name=objective.name, text=objective.text)


@dataclass(kw_only=True)
class Claim(Decision):
    rule: ClassVar = "AMJ-3"

    def title(self, view: View) -> Message:
        return say("Your secret objective")

    def brief(self, view: View) -> list[Line]:
        objective = seen(view, self.actors[0])
        assert objective is not None
        return [
            Line(verbatim(objective.name), heading=True),
            Line(verbatim(objective.text)),
            Line(say("Worth, to break a tie"), say("{n} VP", n=objective.vp), "AMJ-25"),
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Flag("claim", say("Claim it now"), needed=True, help=say("That shows it to everyone."))

    def check(self, view: View, claim: bool) -> Preview:
        if not claim:
            raise Missing(say("You need do nothing: it stays secret, and is judged at the end."), self.rule)
        return Preview(confirm=say("Reveal and claim it"))

    def resolve(self, turn: Turn, claim: bool) -> None:
        _reveal(turn, self.actors[0], "objective.claimed")


@dataclass(kw_only=True)
class Judge(Decision):
    rule: ClassVar = "AMJ-3"

    def title(self, view: View) -> Message:
        return say("Judge the personal objectives")

    def verb(self, view: View) -> Message:
        return say("Mark those fulfilled")

    def brief(self, view: View) -> list[Line]:
        held = {seat: [place for place, holder in view.world.bases.items() if holder == seat] for seat in view.seats}
        bases = [Line(say("Bases of {who:seat}: {places:place}", who=s, places=p)) for s, p in held.items() if p]
        return [Line(say("Their VP only break ties."), rule="AMJ-25"), *bases]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        players = view.world.players
        options = [
            Option(
                seat,
                say("{who:seat} · {name}", who=seat, name=objective.name),
                note=verbatim(objective.text),
                price=say("{n} VP", n=objective.vp),
                seat=seat,
            )
            for seat, player in players.items()
            if (objective := player.objective)
        ]
        yield Choices("fulfilled", say("Fulfilled"), options, initial=[seat for seat in players if players[seat].bonus])

    def check(self, view: View, fulfilled: list[SeatId]) -> Preview:
        text = say("Fulfilled by {who:seat}.", who=fulfilled) if fulfilled else say("Nobody has fulfilled theirs.")
        confirm = say("Close the campaign") if view.world.phase is Phase.VERDICT else say("Confirm")
        return Preview(lines=[Line(text, rule=self.rule)], confirm=confirm)

    def resolve(self, turn: Turn, fulfilled: list[SeatId]) -> None:
        for seat, player in turn.world.players.items():
            if objective := player.objective:
                sums = ledger.set_bonus(turn, seat, objective.vp if seat in fulfilled else 0)
                key = "objective.fulfilled" if seat in fulfilled else "objective.unfulfilled"
                turn.tell(key, self.rule, sums=sums, who=seat, name=objective.name)
        if turn.world.phase is Phase.VERDICT:
            turn.world.round.ruled = True


@dataclass(kw_only=True)
class EditObjectives(Decision):
    rule: ClassVar = "AMJ-3"
    basket: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Change the list of objectives")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Each player draws one in secret when turn 1 opens."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = objective_options(view)
        yield Choices(
            "kept", say("Objectives to keep"), options, initial=[o.value for o in options], shown=bool(options)
        )
        yield Group("added", say("New objectives"), objective_fields, say("Add an objective"), 30)

    def check(self, view: View, kept: list[str], added: list[Answer]) -> Preview:
        line = Line(say("Objectives in the list"), verbatim(len(kept) + len(added)))
        return Preview(lines=[line], confirm=say("Save the list"))

    def resolve(self, turn: Turn, kept: list[str], added: list[Answer]) -> None:
        listed = [turn.settings.objectives[int(n)] for n in kept]
        listed += map(written, added)
        turn.settings.objectives = listed
        turn.tell("objectives.listed", self.rule, n=len(listed))


def objective_options(view: View) -> list[Option]:
    return [
        Option(str(n), verbatim(objective.name), note=verbatim(objective.text), price=say("{n} VP", n=objective.vp))
        for n, objective in enumerate(view.settings.objectives)
    ]


def objective_fields(row: Answer) -> Iterator[Field]:
    yield Text("name", say("Name"))
    yield Number("vp", say("VP"), 1, 99, initial=2)
    yield Text("text", say("What it takes"), 300)


def written(row: Answer) -> Objective:
    return Objective(as_typed(row["name"]), as_typed(row["text"]), row["vp"])
