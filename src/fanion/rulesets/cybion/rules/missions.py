"""CYB-25: each captain's secret missions, which the referees write and judge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from fanion.engine import (
    ORGANISER,
    REFEREES,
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
    SeatId,
    Text,
    say,
    seat_only,
    seat_options,
    verbatim,
)
from fanion.engine.parts.names import as_typed
from fanion.rulesets.cybion.state import Mission, Phase, Turn, View

DEAL_AHEAD = "missions/deal"
_BEFORE_A_DAY = (Phase.CHECK_IN, Phase.NIGHT)


def seen(view: View) -> dict[str, Mission]:
    if view.world.missions is not None:
        return view.world.missions
    return next((drawer.missions for drawer in view.drawers.values() if drawer.missions), {})


def decisions(view: View) -> Iterator[Decision]:
    world = view.world
    if world.phase not in (Phase.FINALE, Phase.ENDED):
        yield WriteMission(id="missions/write", actors=(ORGANISER,), call=Call.MAY, audience=REFEREES)
    if world.phase in _BEFORE_A_DAY and REFEREES in view.drawers and _days_to_deal(view):
        yield DealAhead(id=DEAL_AHEAD, actors=(ORGANISER,), call=Call.MAY, audience=REFEREES)
    judgeable = world.missions is not None or REFEREES in view.drawers
    if world.phase is not Phase.ENDED and judgeable and any(m.day <= world.day for m in seen(view).values()):
        call = Call.INVITED if world.phase in (Phase.BUILDING, Phase.DEPOSITS, Phase.FINALE) else Call.MAY
        yield Judge(id="missions/judge", actors=(ORGANISER,), call=call, audience=REFEREES)


def deal(turn: Turn, day: int) -> None:
    """Deals a day's missions from the list, to each alliance that has none for that day. None gets one twice."""
    written = turn.drawers[REFEREES].missions
    for alliance in turn.teams:
        own = [mission for mission in written.values() if mission.alliance == alliance]
        left = [text for text in turn.settings.missions if text not in (mission.text for mission in own)]
        if any(mission.day == day for mission in own):
            continue
        for n in range(1, min(turn.settings.missions_a_day, len(left)) + 1):
            face = turn.roll(f"d{day}/mission/{alliance}/{n}", sides=len(left), audience=REFEREES)
            text = left.pop(face - 1)
            _add(turn, Mission(alliance, day, text))
    hand_out(turn)


def _days_to_deal(view: View) -> list[int]:
    """Returns the days to come on which some alliance has no mission yet."""
    if not (view.settings.missions and view.settings.missions_a_day):
        return []
    given = {(mission.day, mission.alliance) for mission in seen(view).values()}
    days = range(view.world.day + 1, len(view.settings.days) + 1)
    return [day for day in days if any((day, alliance) not in given for alliance in view.teams)]


def hand_out(turn: Turn) -> None:
    """Gives each captain their own alliance's missions, up to today's, without the referees' verdicts."""
    for seat, holder in turn.seats.items():
        written = turn.drawers[REFEREES].missions.items() if holder.leads else {}.items()
        own = {
            name: replace(m, fulfilled=False)
            for name, m in written
            if m.alliance == holder.team and m.day <= turn.world.day
        }
        drawer = turn.drawers[seat_only(seat)]
        for name in [name for name in own if name not in drawer.missions]:
            turn.reveal(REFEREES, to=seat_only(seat))
            turn.tell(
                "mission.received", "CYB-25", audience=seat_only(seat), who=seat, n=own[name].day, text=own[name].text
            )
        drawer.missions = own


def _add(turn: Turn, mission: Mission) -> None:
    written = turn.drawers[REFEREES].missions
    number = 1 + sum((other.alliance, other.day) == (mission.alliance, mission.day) for other in written.values())
    written[f"d{mission.day}-{mission.alliance}-{number}"] = mission
    turn.tell("mission.set", "CYB-25", audience=REFEREES, who=mission.alliance, n=mission.day, text=mission.text)


@dataclass(kw_only=True)
class DealAhead(Decision):
    """A referee deals the missions of the days to come, so that their envelopes can be printed."""

    rule: ClassVar = "CYB-25"

    def title(self, view: View) -> Message:
        return say("Deal the missions now")

    def check(self, view: View) -> Preview:
        lines = [
            Line(say("Each alliance draws its missions for the days to come, unless you have written it some.")),
            Line(say("You can then print the envelopes. A captain sees a mission only once its day starts.")),
        ]
        return Preview(lines=lines, confirm=say("Deal them"))

    def resolve(self, turn: Turn) -> None:
        for day in _days_to_deal(turn):
            deal(turn, day)


@dataclass(kw_only=True)
class WriteMission(Decision):
    rule: ClassVar = "CYB-25"
    basket: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Write a secret mission")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(
                say("Written before its day’s missions are dealt, it takes the place of those that Fanion would deal."),
                rule=self.rule,
            )
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice("alliance", say("For the captain of"), seat_options(view.teams))
        first = 2 if view.world.day == 2 or view.world.phase is Phase.NIGHT else 1
        yield Choice("day", say("Day"), [Option(str(n), verbatim(n)) for n in range(first, 3)], initial=str(first))
        yield Text("text", say("The mission"), 300)

    def check(self, view: View, alliance: str, day: str, text: str) -> Preview:
        return Preview(
            lines=[Line(say("If fulfilled"), say("{n} pts", n=view.settings.mission_points), self.rule)],
            confirm=say("Seal the envelope"),
        )

    def resolve(self, turn: Turn, alliance: str, day: str, text: str) -> None:
        _add(turn, Mission(alliance, int(day), as_typed(text)))
        hand_out(turn)


@dataclass(kw_only=True)
class Judge(Decision):
    rule: ClassVar = "CYB-25"

    def title(self, view: View) -> Message:
        return say("Judge the missions")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(say("Verdicts stay secret until the final reveal, and can be changed until the end."), rule="CYB-29")
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        due = {name: mission for name, mission in seen(view).items() if mission.day <= view.world.day}
        options = [
            Option(
                name,
                say("{who:seat}, day {n}", who=m.alliance, n=m.day),
                note=verbatim(m.text),
                seat=SeatId(m.alliance),
            )
            for name, m in due.items()
        ]
        yield Choices("fulfilled", say("Fulfilled"), options, initial=[name for name, m in due.items() if m.fulfilled])

    def resolve(self, turn: Turn, fulfilled: list[str]) -> None:
        public = turn.world.missions
        for name, mission in (public or turn.drawers[REFEREES].missions).items():
            mission.fulfilled = name in fulfilled
        if public:
            turn.publish(["fulfilled"])
        turn.tell("missions.judged", self.rule)
