"""Issuing a challenge: on an adjacent hex (CER-12) or from orbit (CER-16), unless it is locked (CER-14)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import ClassVar

from fanion.engine import (
    HOUR,
    Answer,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Place,
    Preview,
    Refusal,
    SeatId,
    say,
)
from fanion.engine.parts.names import place_name
from fanion.engine.parts.teams import active_members
from fanion.rulesets.cerberus.rules import stakes
from fanion.rulesets.cerberus.state import NEUTRAL, Challenge, Turn, View, choice_due
from fanion.rulesets.cerberus.text.terms import member_options

GROUND, FREE = "ground", "free"


def launchers(view: View, camp: str) -> list[str]:
    """Lists a camp's means of orbital assault: its spaceports not yet used this turn, and any free assault."""
    round = view.world.round
    ports = [port for port in view.world.spaceports(camp) if port not in round.used]
    return [*ports, FREE] if camp in round.free_assaults else ports


def _ways(view: View, camp: str, places: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Yields each of these places that the camp may challenge, with the ways in which it could attack."""
    world, orbital = view.world, launchers(view, camp)
    locked, shielded = world.locked(), world.shielded()
    for place in places:
        if world.flags.get(place) in (None, camp) or place in locked:
            continue
        how = [GROUND] if world.touches(place, camp) else []
        if place not in shielded:
            how += orbital
        if how:
            yield place, how


def targets(view: View, camp: str) -> dict[str, list[str]]:
    return dict(_ways(view, camp, view.world.places))


def possible(view: View, camp: str) -> bool:
    return any(_ways(view, camp, view.world.flags))


def pass_on(turn: Turn) -> str:
    """Ends the present camp's chance to challenge in this round, and returns that camp."""
    turn.world.round.due = choice_due(turn)
    return turn.world.round.queue.pop(0)


def _why_not(view: View, camp: str, place: str) -> Refusal | None:
    world = view.world
    if not world.exists(place):
        return None
    if world.flags.get(place) in (None, camp):
        return Refusal(say("No enemy holds {place:place}.", place=place), "CER-12")
    if battle := world.locked().get(place):
        return Refusal(
            say("{place:place} is locked until the battle of {at:place} is played.", place=place, at=battle.place),
            "CER-14",
        )
    if launchers(view, camp):
        text = say(
            "{place:place} touches none of your hexes, and the shield of {at:place} stops an orbital assault.",
            place=place,
            at=world.shielded()[place],
        )
        return Refusal(text, "CER-16")
    if world.spaceports(camp):
        return Refusal(
            say("{place:place} touches none of your hexes, and your spaceports have been used this turn.", place=place),
            "CER-16",
        )
    return Refusal(say("{place:place} touches none of your hexes, and you hold no spaceport.", place=place), "CER-12")


@lru_cache(maxsize=4096)
def _target_option(place: str, adjacent: bool) -> Option:
    return Option(place, place_name(place), price=None if adjacent else say("orbit"))


def _way_option(way: str) -> Option:
    if way in (GROUND, FREE):
        return Option(way, say("Over the ground") if way == GROUND else say("Free orbital assault"))
    return Option(way, say("Orbit, from {place:place}", place=way))


@dataclass(kw_only=True)
class IssueChallenge(Decision):
    rule: ClassVar = "CER-12"
    on_map: ClassVar = True
    camp: str

    def title(self, view: View) -> Message:
        return say("Issue your camp’s challenge")

    def subject(self, view: View) -> Message:
        return say("a challenge")

    def verb(self, view: View) -> Message:
        return say("Choose a target")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(
                say("Tap a lit hex. Your camp has one challenge a round, and abstains if it stays silent."),
                rule="CER-15",
            )
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        found, members = targets(view, self.camp), active_members(view, self.camp)
        options = [_target_option(place, GROUND in how) for place, how in found.items()]
        yield Place("target", say("Target"), options, partial(_why_not, view, self.camp))
        how = found.get(answer["target"], [GROUND])
        yield Choice("way", say("Attack"), [_way_option(way) for way in how], initial=how[0], shown=len(how) > 1)
        asker = view.viewer.seat if view.viewer.seat in members else members[0]
        many = len(members) > 1 and answer["target"] is not None
        yield Choice("player", say("Who fights"), member_options(view, self.camp), initial=asker, shown=many)

    def check(self, view: View, target: str, way: str, player: SeatId) -> Preview:
        battle = self._challenge(view, target, way, player)
        title = say("{who:seat} attacks {place:place}", who=player, place=target)
        if battle.orbital:
            title = say("{who:seat} assaults {place:place} from orbit", who=player, place=target)
        paths = [(battle.spaceport, target)] if battle.spaceport else []
        lines = stakes.of_battle(view, battle, self.camp)
        return Preview(title, lines, paths=list(paths), confirm=say("Issue the challenge"), marks=(target,))

    def resolve(self, turn: Turn, target: str, way: str, player: SeatId) -> None:
        round, battle = turn.world.round, self._challenge(turn, target, way, player)
        round.challenges[battle.id] = battle
        round.issued += 1
        if way == FREE:
            round.free_assaults.remove(self.camp)
        elif battle.spaceport:
            round.used.append(battle.spaceport)
        pass_on(turn)
        key, rule = ("challenge.orbital", "CER-16") if battle.orbital else ("challenge.issued", "CER-12")
        turn.tell(key, rule, topic=battle.id, who=player, other=battle.enemy, place=target)

    def lapse(self, turn: Turn) -> None:
        turn.tell("challenge.lapsed", "CER-15", who=pass_on(turn))

    def _challenge(self, view: View, target: str, way: str, player: SeatId) -> Challenge:
        enemy = view.world.flags[target]
        return Challenge(
            id=f"t{view.world.turn}/r{view.world.round.number}/{self.camp}/{target}",
            place=target,
            attackers=[player],
            defenders=[],
            teams=(self.camp, enemy),
            due=None if enemy == NEUTRAL else view.now + view.settings.take_up_hours * HOUR,
            points=view.settings.usual_points,
            spaceport=None if way in (GROUND, FREE) else way,
            orbital=way != GROUND,
        )


@dataclass(kw_only=True)
class Abstain(Decision):
    rule: ClassVar = "CER-15"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Abstain this round")

    def check(self, view: View) -> Preview:
        lines = [Line(say("Your camp issues no challenge in this round. It can still be challenged."), rule=self.rule)]
        if not set(view.members(view.team_of(self.actors[0]))) & set(view.world.round.played):
            lines.append(Line(say("It has yet to play a battle this turn."), rule="CER-17", warning=True))
        return Preview(lines=lines, confirm=say("Abstain"))

    def resolve(self, turn: Turn) -> None:
        turn.tell("challenge.abstained", self.rule, who=pass_on(turn))
