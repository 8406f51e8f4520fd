"""CER-28: the organiser's missions and special rules, for a turn, a planet or a battle."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Answer, Choice, Decision, Field, Flag, Line, Message, Option, Preview, Text, say
from fanion.engine.parts.names import place_name
from fanion.rulesets.cerberus.state import Challenge, Mission, Turn, View, planet_of

_TURN = "turn"


def in_force(view: View, battle: Challenge) -> list[Mission]:
    if battle.id not in view.world.round.challenges and not battle.pending:
        return battle.missions
    wider = (view.world.round.mission, view.world.missions.get(planet_of(battle.place)))
    return [*filter(None, wider), *battle.missions]


def _current(view: View, scope: str | None) -> Mission | None:
    round = view.world.round
    if scope in round.challenges:
        return next(iter(round.challenges[scope].missions), None)
    return round.mission if scope == _TURN else view.world.missions.get(scope or "")


@dataclass(kw_only=True)
class SetMission(Decision):
    rule: ClassVar = "CER-28"
    basket: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Set a mission or special rule")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        pending = [battle for battle in view.world.round.challenges.values() if battle.pending]
        options = [
            Option(_TURN, say("This turn")),
            *(Option(battle.id, say("The battle of {place:place}", place=battle.place)) for battle in pending),
            *(Option(planet, place_name(planet)) for planet in view.world.planets),
        ]
        yield Choice("scope", say("For"), options, initial=_TURN)
        current = _current(view, answer["scope"])
        now = (
            say("It replaces “{text:prose}”. Leave it empty to take that away.", text=current.text) if current else None
        )
        yield Text("text", say("Text for the battle sheet"), 1000, prose=True, help=now, optional=current is not None)
        yield Flag("warlords", say("Grand Warlords may attend, whatever the size"))

    def check(self, view: View, scope: str, text: str, warlords: bool) -> Preview:
        line = Line(say("It shows on the sheet of every battle that it covers."), rule=self.rule)
        return Preview(lines=[line] if text else [], confirm=say("Announce it") if text else say("Take it away"))

    def resolve(self, turn: Turn, scope: str, text: str, warlords: bool) -> None:
        world, mission = turn.world, Mission(text, warlords) if text else None
        battle = world.round.challenges.get(scope)
        if battle:
            battle.missions = [mission] if mission else []
        elif scope == _TURN:
            world.round.mission = mission
        elif mission:
            world.missions[scope] = mission
        else:
            del world.missions[scope]
        key = "mission.withdrawn" if not mission else "mission.for_turn" if scope == _TURN else "mission.for_place"
        turn.tell(
            key, self.rule, topic=battle.id if battle else None, text=text, place=battle.place if battle else scope
        )
