"""CYB-30: an alliance's stock and points, by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Answer, Choice, Field, Line, Message, Number, Preview, Ruling, Sum, say, seat_options
from fanion.engine.parts.ledgers import RULED
from fanion.engine.parts.names import named
from fanion.engine.parts.rulings import change, figure_field, unchanged
from fanion.rulesets.cybion.rules import ledger
from fanion.rulesets.cybion.state import Turn, View

_MOST = 9999


def _alliance_field(view: View) -> Field:
    return Choice("alliance", say("Alliance"), seat_options(view.teams))


def _figure(name: str, label: Message, present: int | None, high: int = _MOST) -> Number:
    return figure_field(name, label, present, 0, high)


def _score_line(view: View, alliance: str, gained: int) -> Line:
    score = ledger.score(view, alliance)
    return Line(say("Victory points"), change(score, score + gained), "CYB-29")


@dataclass(kw_only=True)
class SetStock(Ruling):
    rule: ClassVar = "CYB-30"
    id: str = "ruling/stock"

    def title(self, view: View) -> Message:
        return say("Set an alliance’s PR")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("The difference goes into its ledger, as a change by hand."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield _alliance_field(view)
        holdings = view.world.alliances.get(answer["alliance"])
        yield _figure("pr", say("PR in stock"), holdings.pr if holdings else None)
        yield _figure("built", say("COS built so far"), holdings.built if holdings else None, view.settings.most_built)

    def check(self, view: View, alliance: str, pr: int | None, built: int | None) -> Preview:
        holdings, lines = view.world.alliances[alliance], []
        if pr not in (None, holdings.pr):
            lines.append(Line(say("PR in stock"), change(holdings.pr, pr)))
        if built not in (None, holdings.built):
            lines.append(Line(say("COS built so far"), change(holdings.built, built), "CYB-14"))
        if not lines:
            raise unchanged()
        return Preview(named(alliance), lines, confirm=say("Set the stock"))

    def resolve(self, turn: Turn, alliance: str, pr: int | None, built: int | None) -> None:
        holdings = turn.world.alliances[alliance]
        if pr is not None and (sums := ledger.gain(turn, alliance, [(RULED, pr - holdings.pr)])):
            turn.tell("ruled.stock", self.rule, sums=sums, who=alliance, n=pr)
        if built is not None and built != holdings.built:
            holdings.built = built
            turn.tell("ruled.built", self.rule, who=alliance, n=built)


@dataclass(kw_only=True)
class SetBanked(Ruling):
    rule: ClassVar = "CYB-30"
    id: str = "ruling/banked"

    def title(self, view: View) -> Message:
        return say("Set a day’s banked points")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("What its zones scored when the day closed. Missions are counted apart."), rule="CYB-26")]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield _alliance_field(view)
        alliance = answer["alliance"]
        for day, points in enumerate(view.world.alliances[alliance or next(iter(view.teams))].zone_points, 1):
            yield _figure(f"day{day}", say("Day {n}", n=day), points if alliance else None)

    def check(self, view: View, alliance: str, **days: int | None) -> Preview:
        if not (changes := self._changes(view, alliance, days)):
            raise unchanged()
        lines = [Line(say("Day {n}", n=day), change(old, new)) for day, old, new in changes]
        total = _score_line(view, alliance, sum(new - old for _, old, new in changes))
        return Preview(named(alliance), [*lines, total], confirm=say("Set the points"))

    def resolve(self, turn: Turn, alliance: str, **days: int | None) -> None:
        banked = turn.world.alliances[alliance].zone_points
        for day, old, new in self._changes(turn, alliance, days):
            banked[day - 1] = new
            sums = [Sum(alliance, "banked", [(RULED, new - old)], sum(banked))]
            turn.tell("ruled.banked", self.rule, sums=sums, who=alliance, n=day, points=new)

    def _changes(self, view: View, alliance: str, days: dict[str, int | None]) -> list[tuple[int, int, int]]:
        """Lists each day that changes, with its old points and its new ones."""
        banked = enumerate(view.world.alliances[alliance].zone_points, 1)
        return [(day, old, new) for day, old in banked if (new := days[f"day{day}"]) is not None and new != old]


@dataclass(kw_only=True)
class Award(Ruling):
    rule: ClassVar = "CYB-30"
    id: str = "ruling/award"

    def title(self, view: View) -> Message:
        return say("Give an award or a penalty")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("For painting, fair play or a mission judged on paper. It counts at once, in public."))]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield _alliance_field(view)
        yield Number("points", say("Victory points"), -_MOST, _MOST, step=10, help=say("Below zero for a penalty."))

    def check(self, view: View, alliance: str, points: int) -> Preview:
        if not points:
            raise unchanged()
        confirm = say("Give the award") if points > 0 else say("Give the penalty")
        return Preview(named(alliance), [_score_line(view, alliance, points)], confirm=confirm)

    def resolve(self, turn: Turn, alliance: str, points: int) -> None:
        holdings = turn.world.alliances[alliance]
        holdings.awards += points
        sums = [Sum(alliance, "awards", [(RULED, points)], holdings.awards)]
        turn.tell("ruled.award" if points > 0 else "ruled.penalty", self.rule, sums=sums, who=alliance, n=abs(points))
