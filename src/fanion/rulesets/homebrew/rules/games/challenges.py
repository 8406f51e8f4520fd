"""HOM-8: a challenge, and its stake. Each of the two players puts the stake up."""

from collections.abc import Iterator
from dataclasses import dataclass

from fanion.engine import (
    DAY,
    Answer,
    Call,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Number,
    Option,
    Preview,
    Refusal,
    SeatId,
    say,
    seat_options,
)
from fanion.rulesets.homebrew.rules import counters
from fanion.rulesets.homebrew.rules.games import arranging, results
from fanion.rulesets.homebrew.rules.rewards.reckoning import Reckoning
from fanion.rulesets.homebrew.state import Challenge, Turn, View

MOST_OPEN = 3
"""How many unanswered challenges one player may have sent."""


def decisions(view: View) -> Iterator[Decision]:
    seat, challenges = view.viewer.seat, view.world.challenges
    for about, challenge in challenges.items():
        yield AnswerChallenge(id=f"{about}/answer", actors=(challenge.to,), due=challenge.due, about=about)
        if seat == challenge.by:
            yield Withdraw(id=f"{about}/withdraw", actors=(challenge.by,), call=Call.MAY, about=about)
    sent = sum(challenge.by == seat for challenge in challenges.values())
    if seat and view.settings.challenges and sent < MOST_OPEN and _free_opponents(view, seat):
        yield Send(id=f"challenge/{seat}", actors=(seat,), call=Call.MAY)


def drop(turn: Turn, about: str) -> None:
    """Ends a challenge at no cost, as when its round ends or one of its players leaves."""
    challenge = turn.world.challenges.pop(about)
    turn.tell("challenge.void", who=challenge.by, other=challenge.to)


def _free_opponents(view: View, seat: SeatId) -> list[SeatId]:
    """Two players have one challenge or unplayed game at a time."""
    pairs = [(each.by, each.to) for each in view.world.challenges.values()]
    pairs += [(match.seats[0], match.seats[1]) for match in view.world.matches.values() if match.unplayed]
    busy = {other for pair in pairs if seat in pair for other in pair}
    return [other for other in arranging.possible_opponents(view, seat) if other not in busy]


def _stake_line(view: View, stake: int, key: str) -> list[Line]:
    if not (stake and (counter := view.settings.counters.get(key))):
        return []
    lines = [Line(say("The winner takes {n} {name} from the loser.", n=stake, name=counter.after(stake)))]
    if view.settings.declining_yields:
        lines.append(Line(say("Declining, or not answering in time, yields that stake."), warning=True))
    return lines


@dataclass(kw_only=True)
class Send(Decision):
    def title(self, view: View) -> Message:
        return say("Challenge someone")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice("opponent", say("Whom do you challenge?"), seat_options(_free_opponents(view, self.actors[0])))
        counter = view.settings.counters.get(view.settings.stake_counter)
        most = view.settings.round_rules(view.world.round.number).stake if counter else 0
        label = say("The stake, in {name}", name=counter.name if counter else "")
        yield Number("stake", label, 0, most, initial=0, shown=most > 0)

    def check(self, view: View, opponent: SeatId, stake: int) -> Preview:
        key = view.settings.stake_counter
        for seat in (self.actors[0], opponent) if stake else ():
            if (free := counters.spendable(view, seat, key)) < stake:
                name = view.settings.counters[key].after(free)
                raise Refusal(
                    say("{who:seat} can stake {n} {name} at most.", who=seat, n=free, name=name), field="stake"
                )
        days = Line(say("{who:seat} has {n:# day|# days} to answer.", who=opponent, n=view.settings.answer_days))
        return Preview(lines=[days, *_stake_line(view, stake, key)], confirm=say("Challenge {who:seat}", who=opponent))

    def resolve(self, turn: Turn, opponent: SeatId, stake: int) -> None:
        key, due = turn.settings.stake_counter if stake else "", turn.now + turn.settings.answer_days * DAY
        challenge = Challenge(by=turn.actor, to=opponent, stake=stake, stake_counter=key, due=due)
        turn.world.challenges[f"challenge/{turn.public.entry}"] = challenge
        if stake:
            name = turn.settings.counters[key].after(stake)
            return turn.tell("challenge.staked", who=turn.actor, other=opponent, n=stake, name=name)
        turn.tell("challenge.sent", who=turn.actor, other=opponent)


@dataclass(kw_only=True)
class AnswerChallenge(Decision):
    about: str

    def title(self, view: View) -> Message:
        return say("{who:seat} challenges you", who=view.world.challenges[self.about].by)

    def subject(self, view: View) -> Message:
        return say("The challenge of {who:seat}", who=view.world.challenges[self.about].by)

    def verb(self, view: View) -> Message:
        return say("Answer")

    def brief(self, view: View) -> list[Line]:
        challenge = view.world.challenges[self.about]
        return _stake_line(view, challenge.stake, challenge.stake_counter)

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [Option("yes", say("I accept")), Option("no", say("I decline"))]
        yield Choice("agree", say("Your answer"), options, initial="yes")

    def check(self, view: View, agree: str) -> Preview:
        return Preview(lines=self.brief(view), confirm=say("Accept") if agree == "yes" else say("Decline"))

    def resolve(self, turn: Turn, agree: str) -> None:
        challenge = turn.world.challenges.pop(self.about)
        if agree == "yes":
            turn.tell("challenge.accepted", who=challenge.to, other=challenge.by)
            about = self.about.replace("challenge", "game")
            arranging.arrange(turn, about, challenge.by, challenge.to, challenge.stake, challenge.stake_counter)
            return
        turn.tell("challenge.declined", who=challenge.to, other=challenge.by)
        if turn.settings.declining_yields and challenge.stake_counter in turn.settings.counters:
            reckoning = Reckoning.of(turn)
            results.hand_over_stake(
                reckoning, self.about, challenge.by, challenge.to, challenge.stake_counter, challenge.stake
            )
            reckoning.apply(turn)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", who=list(self.actors))
        self.resolve(turn, "no")


@dataclass(kw_only=True)
class Withdraw(Decision):
    about: str

    def title(self, view: View) -> Message:
        return say("Withdraw your challenge to {who:seat}", who=view.world.challenges[self.about].to)

    def check(self, view: View) -> Preview:
        return Preview(lines=[Line(say("It costs nothing."))], confirm=say("Withdraw it"))

    def resolve(self, turn: Turn) -> None:
        turn.tell("challenge.withdrawn", who=turn.actor, other=turn.world.challenges.pop(self.about).to)
