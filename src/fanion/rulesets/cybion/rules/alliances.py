"""Who plays for whom: the alliances, the check-in, absences and captains (CYB-1, CYB-2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Call,
    Choice,
    Choices,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    Refusal,
    Seat,
    SeatId,
    Team,
    Text,
    say,
    verbatim,
)
from fanion.engine.forms.fields import Sorting, holder_option
from fanion.engine.parts.names import as_typed, named
from fanion.engine.parts.teams import make_leader
from fanion.rulesets.cybion.rules import depots, missions, routes
from fanion.rulesets.cybion.settings import Settings
from fanion.rulesets.cybion.state import SPACE, Phase, Turn, View, armies_of

_SIDES = (1, 2, 3, 6, 5, 7)
_ABSENT = "absent"


def form(settings: Settings, seats: dict[SeatId, Seat]) -> dict[str, Team]:
    """Shares the players out among the alliances. With fewer players than alliances, each player is an alliance."""
    count = min(settings.alliances, len(seats))
    teams = {f"alliance{n + 1}": Team(settings.alliance_names[n], _SIDES[n]) for n in range(count)}
    previous = None
    for n, seat in enumerate(seats.values()):
        seat.team = list(teams)[n * count // len(seats)]
        seat.side = teams[seat.team].side
        seat.leads = seat.team != previous
        previous = seat.team
    return teams


def decisions(view: View) -> Iterator[Decision]:
    phase = view.world.phase
    if phase is Phase.CHECK_IN:
        yield CheckIn(id="check-in", actors=(ORGANISER,), call=Call.INVITED)
        yield Rename(id="names", actors=(ORGANISER,), call=Call.MAY)
    elif phase not in (Phase.LANDING, Phase.FINALE, Phase.ENDED):
        yield Attendance(id="attendance", actors=(ORGANISER,), call=Call.MAY)
    if phase not in (Phase.FINALE, Phase.ENDED) and _candidates(view):
        yield Appoint(id="captain", actors=(ORGANISER,), call=Call.MAY)


def _remaining(view: View) -> dict[SeatId, Seat]:
    return {code: seat for code, seat in view.seats.items() if not seat.retired}


def _candidates(view: View) -> list[SeatId]:
    return [seat for seat, army in view.world.armies.items() if army.present and not view.seats[seat].leads]


def _crown(turn: Turn, seat: SeatId) -> None:
    make_leader(turn, seat)
    missions.hand_out(turn)
    turn.tell("captain.named", "CYB-1", who=seat, other=turn.team_of(seat))


def replace_absent_captains(turn: Turn) -> None:
    for alliance in turn.teams:
        present = armies_of(turn, alliance)
        if not any(turn.seats[seat].leads for seat in present):
            _crown(turn, present[0])


def _refuse_empty_alliances(view: View, manned: set[str]) -> None:
    if empty := [alliance for alliance in view.teams if alliance not in manned]:
        raise Refusal(say("Nobody would be left to play for {who:seat}.", who=empty), "CYB-2")


@dataclass(kw_only=True)
class CheckIn(Decision):
    rule: ClassVar = "CYB-2"
    basket: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Check-in: absentees and swaps")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        seats, armies = _remaining(view), view.world.armies
        yield Sorting(
            "players",
            say("Players, by alliance"),
            [Option(seat, named(seat), note=say("Captain") if s.leads else None) for seat, s in seats.items()],
            [*map(holder_option, view.teams), Option(_ABSENT, say("Absent"), note=say("They can be let in later"))],
            initial={seat: view.team_of(seat) if armies[seat].present else _ABSENT for seat in seats},
            help=say("Tap players, then where to put them."),
        )

    def check(self, view: View, players: dict[SeatId, str]) -> Preview:
        bins = list(players.values())
        _refuse_empty_alliances(view, set(bins))
        lines = [Line(named(alliance), verbatim(bins.count(alliance))) for alliance in view.teams]
        return Preview(
            lines=[*lines, Line(say("Absent"), verbatim(bins.count(_ABSENT)))], confirm=say("Save the check-in")
        )

    def resolve(self, turn: Turn, players: dict[SeatId, str]) -> None:
        for code, alliance in players.items():
            seat, army = turn.seats[code], turn.world.armies[code]
            if army.present != (alliance != _ABSENT):
                army.present = alliance != _ABSENT
                turn.tell("player.present" if army.present else "player.absent", self.rule, who=code)
            if alliance not in (_ABSENT, seat.team):
                seat.team, seat.side, seat.leads = alliance, turn.teams[alliance].side, False
                turn.tell("player.swapped", self.rule, who=code, other=alliance)
        replace_absent_captains(turn)


@dataclass(kw_only=True)
class Attendance(Decision):
    rule: ClassVar = "CYB-2"

    def title(self, view: View) -> Message:
        return say("A player leaves or arrives")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world, busy = view.world, Refusal(say("Settle their battle first."), "CYB-4")
        options = [
            Option(seat, named(seat), seat=seat, barred=busy if routes.pinned(view, seat) else None)
            for seat in _remaining(view)
        ]
        away = [seat for seat in _remaining(view) if not world.armies[seat].present]
        yield Choices("absent", say("Absent"), options, initial=away)

    def check(self, view: View, absent: list[SeatId]) -> Preview:
        _refuse_empty_alliances(view, {view.team_of(seat) for seat in _remaining(view) if seat not in absent})
        text = say("An army that leaves goes up to space with its capsules. One that arrives starts there.")
        return Preview(lines=[Line(text, rule=self.rule)], confirm=say("Confirm"))

    def resolve(self, turn: Turn, absent: list[SeatId]) -> None:
        for seat, army in turn.world.armies.items():
            if army.present == (seat in absent) and not turn.seats[seat].retired:
                former = army.place
                army.present = not army.present
                army.place, army.since = SPACE, turn.now
                depots.after_leaving(turn, former)
                turn.tell("player.present" if army.present else "player.absent", self.rule, who=seat)
        replace_absent_captains(turn)


@dataclass(kw_only=True)
class Appoint(Decision):
    rule: ClassVar = "CYB-1"

    def title(self, view: View) -> Message:
        return say("Change a captain")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [
            Option(s, say("{who:seat} · {other:seat}", who=s, other=view.team_of(s)), seat=s) for s in _candidates(view)
        ]
        yield Choice("captain", say("The new captain"), options)

    def check(self, view: View, captain: SeatId) -> Preview:
        text = say("They take over from {who:seat}, with the secret missions.", who=view.leader(view.team_of(captain)))
        return Preview(lines=[Line(text, rule=self.rule)], confirm=say("Confirm"))

    def resolve(self, turn: Turn, captain: SeatId) -> None:
        _crown(turn, captain)


@dataclass(kw_only=True)
class Rename(Decision):
    rule: ClassVar = "CYB-2"

    def title(self, view: View) -> Message:
        return say("Name the alliances")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        for alliance in view.teams:
            yield Text(alliance, named(alliance), 24, optional=True, help=say("Leave empty to keep this name."))

    def resolve(self, turn: Turn, **names: str) -> None:
        for alliance, name in names.items():
            if name:
                turn.teams[alliance].name = as_typed(name)
                turn.tell("alliance.named", self.rule, who=alliance)
