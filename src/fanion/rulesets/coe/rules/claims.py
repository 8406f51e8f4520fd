"""COE-12: an objective is claimed, which reveals it. The opponent confirms it, or a roll-off settles it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    Answer,
    Call,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    Refusal,
    SeatId,
    say,
    seat_only,
)
from fanion.rulesets.coe.defaults import OBJECTIVES
from fanion.rulesets.coe.rules import objectives, scoring
from fanion.rulesets.coe.rules.rolls import Faces, RollOff, roll_off, round_of
from fanion.rulesets.coe.state import SEATS, Claim, Phase, Turn, View, other


def decisions(view: View) -> Iterator[Decision]:
    """Yields the open claims. Every player is offered one, since whether theirs can be claimed is a secret."""
    world = view.world
    for claim in world.claims:
        about = f"t{world.turn}/{world.active}/claim/{claim.seat}"
        if claim.disputed:
            yield SettleClaim(id=round_of(view, about), about=about, claim=claim)
        else:
            yield AnswerClaim(id=f"{about}/answer", actors=(other(claim.seat),), claim=claim)
    for seat in SEATS:
        if seat in world.queue:
            yield LastClaim(id=f"claim/{seat}/last", actors=(seat,), covered=True)
        elif (
            world.phase is Phase.PLAY and not world.armies[seat].achieved and all(c.seat != seat for c in world.claims)
        ):
            yield MakeClaim(id=f"claim/{seat}", actors=(seat,), call=Call.MAY, covered=True)


def _why_no_claim(view: View, seat: SeatId) -> Refusal | None:
    objective = objectives.known(view, seat)
    if objective is None:
        return Refusal(say("Only its player sees this."), "COE-12")
    early = objective in objectives.AT_THE_END and view.world.phase is Phase.PLAY
    if objective in objectives.JUDGED or early:
        return Refusal(
            say("There is nothing to claim now. {why}", why=objectives.how_it_scores(objective)),
            "COE-30" if early else "COE-12",
        )
    return None


def _own_objective(view: View, seat: SeatId) -> list[Line]:
    objective = objectives.known(view, seat)
    if not objective:
        return []
    text = say("{first}: {second}", first=OBJECTIVES[objective], second=objectives.terms(view.settings, objective))
    return [Line(text, rule="COE-12")]


def _claim(turn: Turn) -> None:
    seat = turn.actor
    turn.world.armies[seat].objective = objective = turn.reveal(seat_only(seat)).objective
    turn.world.claims.append(Claim(seat))
    turn.tell(f"claim.made.{objective}", "COE-12", who=seat)


def _close(turn: Turn, claim: Claim, *, granted: bool) -> None:
    turn.world.claims.remove(claim)
    turn.world.armies[claim.seat].achieved = granted
    sums = scoring.gain(turn, claim.seat, "term.objective", 10 * turn.settings.objective_vp * granted)
    turn.tell("claim.granted" if granted else "claim.refused", "COE-29", sums=sums, who=claim.seat)
    scoring.judge(turn)


@dataclass(kw_only=True)
class MakeClaim(Decision):
    rule: ClassVar = "COE-12"
    on_map: ClassVar = True
    shelf: ClassVar = "table"

    def title(self, view: View) -> Message:
        return say("Claim the objective")

    def brief(self, view: View) -> list[Line]:
        return _own_objective(view, self.actors[0])

    def check(self, view: View) -> Preview:
        if refusal := _why_no_claim(view, self.actors[0]):
            raise refusal
        return Preview(
            lines=[Line(say("This shows it to your opponent."), warning=True)], confirm=say("Reveal it, and claim it")
        )

    def resolve(self, turn: Turn) -> None:
        _claim(turn)


@dataclass(kw_only=True)
class LastClaim(Decision):
    rule: ClassVar = "COE-30"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Did you meet your objective?")

    def verb(self, view: View) -> Message:
        return say("Answer in secret")

    def brief(self, view: View) -> list[Line]:
        return _own_objective(view, self.actors[0])

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        barred = _why_no_claim(view, self.actors[0])
        options = [Option("yes", say("Yes: I claim it"), barred=barred), Option("no", say("I claim nothing"))]
        yield Choice("claim", say("Your objective"), options, initial="no" if barred else None)

    def resolve(self, turn: Turn, claim: str) -> None:
        turn.world.queue.remove(turn.actor)
        if claim == "yes":
            return _claim(turn)
        turn.tell("claim.none", self.rule, who=turn.actor)


@dataclass(kw_only=True)
class AnswerClaim(Decision):
    rule: ClassVar = "COE-12"
    on_map: ClassVar = True
    claim: Claim

    def title(self, view: View) -> Message:
        return say("Has {who:seat} met their objective?", who=self.claim.seat)

    def verb(self, view: View) -> Message:
        return say("Answer")

    def brief(self, view: View) -> list[Line]:
        return _own_objective(view, self.claim.seat)

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice(
            "met", say("Your answer"), [Option("yes", say("Yes, it is met")), Option("no", say("No: roll off"))]
        )

    def check(self, view: View, met: str) -> Preview:
        line = Line(say("For {who:seat}", who=self.claim.seat), say("{n} VP", n=view.settings.objective_vp), "COE-29")
        return Preview(lines=[line] if met == "yes" else [], confirm=say("Confirm"))

    def resolve(self, turn: Turn, met: str) -> None:
        if met == "yes":
            return _close(turn, self.claim, granted=True)
        self.claim.disputed = True
        turn.tell("claim.disputed", self.rule, who=turn.actor)


@dataclass(kw_only=True)
class SettleClaim(RollOff):
    rule: ClassVar = "COE-12"
    about: str
    claim: Claim

    def title(self, view: View) -> Message:
        return say("Roll off for {who:seat}’s claim", who=self.claim.seat)

    def resolve(self, turn: Turn, **dice: Faces) -> None:
        winner = roll_off(turn, self.about, dice)
        turn.tell("roll_off.won" if winner else "roll_off.tied", self.rule, who=winner)
        if winner:
            _close(turn, self.claim, granted=winner == self.claim.seat)
