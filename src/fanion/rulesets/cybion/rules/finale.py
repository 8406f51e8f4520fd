"""CYB-29: the referees reveal the missions, then the capsules, and then the winner."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import ORGANISER, REFEREES, Decision, Line, Message, Preview, say
from fanion.engine.parts.ranking import first_placed
from fanion.rulesets.cybion.rules import ledger, missions
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import Phase, Turn, View


def decisions(view: View) -> Iterator[Decision]:
    world = view.world
    if world.phase is Phase.FINALE and world.missions is None:
        yield RevealMissions(id="reveal/missions", actors=(ORGANISER,))
    elif world.phase is Phase.FINALE and any(holdings.valid is None for holdings in world.alliances.values()):
        yield RevealCapsules(id=f"reveal/capsules/{_next_up(view)}", actors=(ORGANISER,))
    elif world.phase is Phase.FINALE:
        yield Finish(id="reveal/winner", actors=(ORGANISER,))


def _next_up(view: View) -> str:
    """Returns the alliance whose capsules are revealed next. The lowest score goes first, for the suspense."""
    return [alliance for alliance in ledger.ranks(view) if view.world.alliances[alliance].valid is None][-1]


@dataclass(kw_only=True)
class _Reveal(Decision):
    rule: ClassVar = "CYB-29"
    shelf: ClassVar = "rounds"

    def check(self, view: View) -> Preview:
        return Preview(confirm=self.title(view))


@dataclass(kw_only=True)
class RevealMissions(_Reveal):
    def title(self, view: View) -> Message:
        return say("Reveal the missions")

    def brief(self, view: View) -> list[Line]:
        judged = any(mission.fulfilled for mission in missions.seen(view).values())
        return [] if judged else [Line(say("No mission is marked as fulfilled yet."), rule="CYB-25", warning=True)]

    def resolve(self, turn: Turn) -> None:
        referees = turn.reveal(REFEREES)
        turn.world.missions, referees.missions = referees.missions, {}
        for mission in turn.world.missions.values():
            key = "mission.fulfilled" if mission.fulfilled else "mission.failed"
            turn.tell(key, "CYB-25", who=mission.alliance, n=mission.day, text=mission.text)


@dataclass(kw_only=True)
class RevealCapsules(_Reveal):
    def title(self, view: View) -> Message:
        return say("Reveal the capsules: {who:seat}", who=_next_up(view))

    def resolve(self, turn: Turn) -> None:
        alliance, valid = _next_up(turn), turn.reveal(REFEREES).valid
        working = [place for place, depot in turn.world.depots(alliance).items() if depot.operational]
        stored = [number for place in working for number in holders.held(turn, holders.depot(place))]
        turn.world.alliances[alliance].valid = count = sum(valid[number] for number in stored)
        turn.tell("capsules.revealed", self.rule, who=alliance, n=count, of=len(stored))


@dataclass(kw_only=True)
class Finish(_Reveal):
    def title(self, view: View) -> Message:
        return say("Declare the winner")

    def resolve(self, turn: Turn) -> None:
        turn.world.phase = Phase.ENDED
        winners = first_placed(ledger.ranks(turn))
        turn.tell("event.ended", self.rule, who=winners, n=ledger.score(turn, winners[0]))
        turn.finish()
