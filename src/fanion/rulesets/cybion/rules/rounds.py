"""Movement rounds, which the referees open, pause and hurry (CYB-3), and what the end of one brings."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import ORGANISER, Call, Decision, Line, Message, Preview, say
from fanion.rulesets.cybion.rules import ledger, movement
from fanion.rulesets.cybion.rules.battles import stages
from fanion.rulesets.cybion.rules.capsules import deposits, holders
from fanion.rulesets.cybion.state import MINUTE, Phase, Round, Turn, View, alliances_at, armies_of


def decisions(view: View) -> Iterator[Decision]:
    world, round = view.world, view.world.round
    if world.phase is not Phase.PLAY:
        return
    about = f"d{world.day}/r{round.number}"
    referee: dict[str, Any] = {"actors": (ORGANISER,)}
    if round.paused:
        yield Pause(id=f"{about}/resume", **referee)
    elif round.queue:
        yield EndAllianceTurn(id=f"{about}/hurry/{round.queue[0]}", call=Call.MAY, **referee)
        yield Pause(id=f"{about}/pause", call=Call.MAY, **referee)
    elif not (world.frozen and (world.day == 1 or round.last == 2)):
        yield OpenRound(id=f"d{world.day}/r{round.number + 1}/open", **referee)


def step(turn: Turn) -> bool:
    round = turn.world.round
    armies = armies_of(turn, round.queue[0])
    if round.paused or any(movement.movers(turn, armies)) or deposits.awaited(turn, armies):
        return False
    _next_alliance(turn)
    return True


def close(turn: Turn) -> None:
    """Ends a round.

    Enemies on one zone fight (CYB-4). An army alone takes its finds (CYB-9) and raises its flag (CYB-5).
    """
    world = turn.world
    world.round.queue, world.round.due, world.round.paused = [], None, False
    turn.tell("round.closed", "CYB-3", n=world.round.number)
    for place, zone in world.zones.items():
        present = [] if zone.battle else alliances_at(turn, place)
        if len(present) > 1:
            stages.begin(turn, place)
        elif present:
            _hold(turn, place, present[0])


def _hold(turn: Turn, place: str, alliance: str) -> None:
    world, zone = turn.world, turn.world.zones[place]
    armies = world.at(place)
    if finder := next((s for s in world.round.arrivals if s in armies and not world.armies[s].retreated), None):
        if sums := ledger.gain(turn, alliance, [("term.arrival", movement.arrival_pr(turn, alliance, place))]):
            turn.tell("zone.searched", "CYB-9", sums=sums, who=finder, place=place)
        if found := holders.move_all(turn, holders.ground(place), holders.army(finder)):
            turn.tell("capsules.found", "CYB-9", who=finder, place=place, n=found)
    if zone.flag != alliance and not (world.frozen and all(world.armies[seat].retreated for seat in armies)):
        zone.flag = alliance
        turn.tell("flag.raised", "CYB-5", who=alliance, place=place)
    zone.settled, zone.raidable = alliance, zone.depot is not None and zone.depot.owner != alliance


def _clock(view: View) -> int | None:
    return view.now + view.settings.move_minutes * MINUTE if view.settings.move_minutes else None


def _next_alliance(turn: Turn) -> None:
    round = turn.world.round
    round.queue.pop(0)
    round.due = _clock(turn)
    if not round.queue:
        close(turn)


def _last(view: View) -> int:
    """CYB-28: returns 1 or 2 if the next round would be the first or second of the two last, and otherwise 0."""
    world = view.world
    return world.round.last + 1 if world.day == 2 and world.frozen and not stages.battles(view) else 0


@dataclass(kw_only=True)
class OpenRound(Decision):
    rule: ClassVar = "CYB-3"
    shelf: ClassVar = "rounds"

    def title(self, view: View) -> Message:
        lasts = {1: say("Open the last round up to space"), 2: say("Open the last round down")}
        return lasts.get(_last(view)) or say("Open round {n}", n=view.world.round.number + 1)

    def brief(self, view: View) -> list[Line]:
        free = sum(army.present and not view.world.busy(seat) for seat, army in view.world.armies.items())
        return [Line(say("{n:# army is|# armies are} free to move.", n=free), rule=self.rule)]

    def check(self, view: View) -> Preview:
        return Preview(confirm=say("Open the round"))

    def resolve(self, turn: Turn) -> None:
        world = turn.world
        world.round = Round(world.round.number + 1, list(world.initiative), _clock(turn), last=_last(turn))
        turn.renew_seed()
        key = ("round.opened", "round.last_up", "round.last_down")[world.round.last]
        turn.tell(key, "CYB-28" if world.round.last else self.rule, n=world.round.number)


@dataclass(kw_only=True)
class Pause(Decision):
    rule: ClassVar = "CYB-3"
    shelf: ClassVar = "rounds"

    def title(self, view: View) -> Message:
        return say("Resume the round") if view.world.round.paused else say("Pause the round")

    def check(self, view: View) -> Preview:
        return Preview(confirm=self.title(view))

    def resolve(self, turn: Turn) -> None:
        round = turn.world.round
        round.paused = not round.paused
        round.due = None if round.paused else _clock(turn)
        turn.tell("round.paused" if round.paused else "round.resumed", self.rule)


@dataclass(kw_only=True)
class EndAllianceTurn(Decision):
    rule: ClassVar = "CYB-3"
    shelf: ClassVar = "rounds"

    def title(self, view: View) -> Message:
        return say("End the turn: {who:seat}", who=view.world.round.queue[0])

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Its armies that have not moved stay where they are."), rule=self.rule)]

    def check(self, view: View) -> Preview:
        return Preview(confirm=self.title(view))

    def resolve(self, turn: Turn) -> None:
        turn.tell("round.hurried", self.rule, who=turn.world.round.queue[0])
        _next_alliance(turn)
