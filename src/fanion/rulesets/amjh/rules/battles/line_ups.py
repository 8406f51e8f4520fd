"""AMJ-8 and AMJ-9: which teams and armies fight in a contested sector."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    SeatId,
    say,
    seat_options,
)
from fanion.rulesets.amjh.rules import armies
from fanion.rulesets.amjh.rules.battles import combat_ratio
from fanion.rulesets.amjh.state import Clash, LineUp, Marker, Turn, View, choice_due
from fanion.rulesets.amjh.text.terms import in_tv, whose_army

_ALONE, _DICE = "none", "dice"


def decisions(view: View, place: str, clash: Clash) -> Iterator[Decision]:
    about = f"t{view.world.turn}/clash/{place}"
    shared: dict[str, Any] = {"clash": clash, "sector": place, "due": clash.due}
    if not clash.line_ups:
        yield Pair(id=f"{about}/pair", actors=(ORGANISER,), **shared)
    for seat in _undecided(clash):
        yield PickArmy(id=f"{about}/army/{seat}", actors=(seat,), covered=True, **shared)
    if team := _asked_to_consent(clash):
        yield Consent(id=f"{about}/merge", actors=tuple(owners(_present(view, place, team))), place=place, **shared)


def agreed(view: View, clash: Clash) -> list[list[Marker]] | None:
    """Returns each side's armies, or None while something is left to decide."""
    if not clash.line_ups or _undecided(clash) or _asked_to_consent(clash):
        return None
    merging = not any(line_up.consents is False for line_up in clash.line_ups.values())
    return [
        [view.world.markers[army] for army in (line_up.army, line_up.partner if merging else None) if army]
        for line_up in clash.line_ups.values()
    ]


def teams_at(view: View, place: str) -> list[str]:
    return list(dict.fromkeys(view.team_of(marker.owner) for marker in view.world.markers_at(place)))


def _present(view: View, place: str, team: str) -> list[Marker]:
    return [marker for marker in view.world.markers_at(place) if view.team_of(marker.owner) == team]


def owners(markers: list[Marker]) -> list[SeatId]:
    return list(dict.fromkeys(marker.owner for marker in markers))


def _undecided(clash: Clash) -> list[SeatId]:
    return [seat for line_up in clash.line_ups.values() for seat in line_up.undecided]


def _asked_to_consent(clash: Clash) -> str | None:
    """Returns the team that must agree to its enemy's merge, if any. If both ask to merge, both agree."""
    alone = [team for team, line_up in clash.line_ups.items() if not line_up.partner]
    asked = len(alone) == 1 and not _undecided(clash) and clash.line_ups[alone[0]].consents is None
    return alone[0] if asked else None


def pair(turn: Turn, place: str, teams: list[str]) -> None:
    clash = turn.world.round.clashes[place]
    clash.due = choice_due(turn)
    for team in teams:
        present = _present(turn, place, team)
        clash.line_ups[team] = LineUp(owners(present)) if len(present) > 1 else LineUp([], present[0].id)


@dataclass(kw_only=True)
class _ClashDecision(Decision):
    clash: Clash
    sector: str


@dataclass(kw_only=True)
class Pair(_ClashDecision):
    rule: ClassVar = "AMJ-8"

    def title(self, view: View) -> Message:
        return say("Pair two teams at {place}", place=self.sector)

    def verb(self, view: View) -> Message:
        return say("Decide")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("A sector has one battle a turn. If you say nothing, the dice choose."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        teams = seat_options(teams_at(view, self.sector))
        yield Choice("first", say("First team"), [*teams, Option(_DICE, say("Let the dice choose"))])
        yield Choice(
            "second",
            say("Its opponent"),
            [team for team in teams if team.value != answer["first"]],
            shown=answer["first"] != _DICE,
        )

    def resolve(self, turn: Turn, first: str, second: str) -> None:
        if first == _DICE:
            teams = teams_at(turn, self.sector)
            first, second = (teams.pop(turn.roll(f"{self.id}/{n}", sides=len(teams)) - 1) for n in (1, 2))
            turn.tell("clash.drawn", self.rule, place=self.sector)
        pair(turn, self.sector, [team for team in turn.teams if team in (first, second)])
        turn.tell("clash.paired", self.rule, first=first, second=second, place=self.sector)

    def lapse(self, turn: Turn) -> None:
        self.resolve(turn, _DICE, _DICE)


@dataclass(kw_only=True)
class PickArmy(_ClashDecision):
    rule: ClassVar = "AMJ-8"

    def title(self, view: View) -> Message:
        return say("Pick the army that fights at {place}", place=self.sector)

    def verb(self, view: View) -> Message:
        return say("Pick an army")

    def brief(self, view: View) -> list[Line]:
        lines = [Line(say("With no choice in time, the highest TV fights."), rule=self.rule)]
        if army := self.line_up(view).army:
            lines.insert(0, Line(say("Your ally proposes {army}.", army=whose_army(view.world.markers[army]))))
        return lines

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        line_up = self.line_up(view)
        options = [
            Option(
                marker.id, whose_army(marker), price=in_tv(army.tv), note=say("PL {n}", n=army.pl), seat=marker.owner
            )
            for marker in self.armies(view)
            for army in [armies.known(view, marker)]
        ]
        yield Choice("army", say("The army that fights"), options, initial=line_up.army)
        others = [Option(_ALONE, say("No, it fights alone")), *(o for o in options if o.value != answer["army"])]
        partner = line_up.partner if line_up.partner and line_up.partner != answer["army"] else _ALONE
        why = say("For this game only, and only if the enemy agrees.")
        yield Choice(
            "partner", say("Merge it with another?"), others, initial=partner, help=why, shown=bool(answer["army"])
        )

    def check(self, view: View, army: str, partner: str) -> Preview:
        chosen = [view.world.markers[each] for each in (army, partner) if each != _ALONE]
        lines = [Line(whose_army(chosen[0]), in_tv(armies.known(view, chosen[0]).tv), self.rule)]
        if partner != _ALONE:
            tv, pl = combat_ratio.strength(view, chosen)
            lines.append(Line(say("Merged, at PL {n}, if the enemy agrees", n=pl), in_tv(tv), "AMJ-9"))
        if allies := self._still_to_agree(view, army, partner):
            lines.append(Line(say("It needs the agreement of {who:seat}.", who=allies), rule=self.rule))
        return Preview(lines=lines, confirm=say("Propose it") if allies else say("Confirm"))

    def resolve(self, turn: Turn, army: str, partner: str) -> None:
        line_up = self.line_up(turn)
        line_up.undecided = self._still_to_agree(turn, army, partner)
        line_up.army, line_up.partner = army, None if partner == _ALONE else partner
        self._announce(turn, "clash.proposed" if line_up.undecided else "clash.picked")

    def lapse(self, turn: Turn) -> None:
        line_up = self.line_up(turn)
        turn.tell("deadline.missed", self.rule, who=line_up.undecided)
        turn.reveal(turn.allies_of(self.actors[0]))
        strongest = max(self.armies(turn), key=lambda marker: armies.known(turn, marker).tv)
        line_up.undecided, line_up.army, line_up.partner = [], strongest.id, None
        self._announce(turn, "clash.picked")

    def line_up(self, view: View) -> LineUp:
        return self.clash.line_ups[view.team_of(self.actors[0])]

    def armies(self, view: View) -> list[Marker]:
        return _present(view, self.sector, view.team_of(self.actors[0]))

    def _still_to_agree(self, view: View, army: str, partner: str) -> list[SeatId]:
        """Lists the allies who have yet to agree to this choice. A new proposal asks them all again."""
        line_up = self.line_up(view)
        same = (army, partner) == (line_up.army, line_up.partner or _ALONE)
        return [seat for seat in (line_up.undecided if same else owners(self.armies(view))) if seat not in self.actors]

    def _announce(self, turn: Turn, key: str) -> None:
        line_up = self.line_up(turn)
        marker = turn.world.markers[line_up.army or ""]
        turn.tell(key, self.rule, who=self.actors[0], other=marker.owner, n=marker.number, place=self.sector)
        if line_up.partner and not line_up.undecided:
            turn.tell("clash.merge_asked", "AMJ-9", team=turn.team_of(marker.owner), place=self.sector)
        if _asked_to_consent(self.clash):
            self.clash.due = choice_due(turn)


@dataclass(kw_only=True)
class Consent(_ClashDecision):
    rule: ClassVar = "AMJ-9"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Let the enemy merge at {place}?", place=self.sector)

    def verb(self, view: View) -> Message:
        return say("Decide")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("If you say nothing, you refuse."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [Option("agree", say("I agree")), Option("refuse", say("I refuse"))]
        yield Choice("answer", say("A bigger game?"), options, initial="refuse")

    def check(self, view: View, answer: str) -> Preview:
        line_up = next(line_up for line_up in self.clash.line_ups.values() if line_up.partner)
        first, second = (whose_army(view.world.markers[army]) for army in (line_up.army, line_up.partner) if army)
        if answer == "refuse":
            return Preview(
                lines=[Line(say("You face {army} alone.", army=first), rule=self.rule)], confirm=say("Refuse")
            )
        lines = [
            Line(say("You face {armies} as one.", armies=[first, second]), rule=self.rule),
            Line(say("The lower TV multiplies its VP by the ratio."), rule="AMJ-14"),
        ]
        return Preview(lines=lines, confirm=say("Agree"))

    def resolve(self, turn: Turn, answer: str) -> None:
        self.clash.line_ups[turn.team_of(turn.actor)].consents = answer == "agree"
        key = "clash.merge_agreed" if answer == "agree" else "clash.merge_refused"
        turn.tell(key, self.rule, who=turn.actor, place=self.sector)
