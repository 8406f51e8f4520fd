"""CAL-8 and CAL-9: how an updated list differs from a player's forces, and the basket that would buy it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from operator import eq, ge

from fanion.engine import Answer, Line, Message, SeatId, say, verbatim
from fanion.engine.parts.army_lists import ArmyList, ListedUnit
from fanion.formats.sheets import folded
from fanion.rulesets.callistrae.rules import armies
from fanion.rulesets.callistrae.state import Force, Unit, View
from fanion.rulesets.callistrae.text.terms import in_points, in_pr

MOST_RECRUITS, MOST_UPGRADES = 20, 40
"""The most new units and upgrades that one basket holds."""


@dataclass(slots=True)
class Difference:
    force: Force
    """The force that the list is most like. New units join it."""
    added: list[ListedUnit]
    missing: list[Unit]
    unchanged: list[tuple[Unit, int]] = field(default_factory=list)
    upgraded: list[tuple[Unit, int]] = field(default_factory=list)
    """Like `unchanged`, it pairs each unit with its points in the new list."""
    left_out: list[Line] = field(default_factory=list)

    def basket(self, view: View) -> Answer:
        return {
            "recruits": [armies.listed_row(view.settings, unit) | {"force": self.force.id} for unit in self.added],
            "upgrades": [
                {
                    "unit": unit.id,
                    "what": f"{unit.points} → {points} pts",
                    "points": max(0, points - unit.points),
                    "removed": max(0, unit.points - points),
                }
                for unit, points in self.upgraded
            ],
        }

    def lines(self, view: View) -> list[Line]:
        settings = view.settings
        added = [(_listed(unit), armies.price_in_pr(settings, unit.whole_points or 0)) for unit in self.added]
        upgraded = [
            (_changed(unit, points), armies.upgrade_price(settings, max(0, points - unit.points)))
            for unit, points in self.upgraded
        ]
        blocks = (
            (say("New units"), "CAL-8", [Line(label, in_pr(price)) for label, price in added]),
            (say("Upgrades"), "CAL-9", [Line(label, in_pr(price)) for label, price in upgraded]),
            (say("Unchanged"), None, [_held(unit) for unit, _ in self.unchanged]),
            (say("Not in this list: they stay in your forces"), "CAL-8", [_held(unit) for unit in self.missing]),
            (say("Not bought"), None, self.left_out),
        )
        price = sum(price for _, price in added + upgraded)
        lines = [Line(say("Price of the difference"), in_pr(price)), *self._cautions(view)]
        for heading, rule, block in blocks:
            lines += [Line(heading, rule=rule, heading=True), *block] if block else []
        return lines

    def _cautions(self, view: View) -> Iterator[Line]:
        if view.world.players[self.force.owner].stand_in:
            yield Line(say("You play a stand-in list. You can swap it until it fights or grows."), warning=True)
        if self.added and self.missing:
            yield Line(say("Units are matched by name. If one was only renamed, take it out of the basket."))
        if self.upgraded:
            text = say(
                "A list shows only the difference. For a swap, enter the full points of the new equipment, which you "
                "pay for, and those of the old."
            )
            yield Line(text, rule="CAL-9")


def compare(view: View, seat: SeatId, army: ArmyList, new_forces: list[Answer]) -> Difference:
    """Compares a list with a player's forces.

    The units of `new_forces`, already in the basket, are not bought twice.
    """
    names = {name for unit in army.units for name in _names(unit)}
    forces = sorted(view.world.forces_of(seat), key=lambda f: -sum(_name(unit.name) in names for unit in f.units))
    found = Difference(forces[0], list(army.units), [unit for force in forces for unit in force.units])
    found.unchanged = _pair(found, eq)
    for row in (row for force in new_forces for row in force["units"]):
        twins = [u for u in found.added if _name(row["name"]) in _names(u) and u.whole_points == row["points"]]
        if twins:
            found.added.remove(twins[0])
            found.left_out.append(Line(say("{name} is already in a new force of this basket.", name=row["name"])))
    found.missing.sort(key=lambda unit: -unit.points)
    found.upgraded = _pair(found, ge)
    found.upgraded += _pair(found, lambda listed, held: True)
    _leave_out(found)
    return found


def _pair(found: Difference, fits: Callable[[int, int], bool]) -> list[tuple[Unit, int]]:
    """Matches listed and held units of one name whose points fit, nearest first, and takes them out of `found`."""
    pairs = []
    for unit in list(found.missing):
        named = [(each.whole_points or unit.points, each) for each in found.added if _name(unit.name) in _names(each)]
        if fitting := [(points, each) for points, each in named if fits(points, unit.points)]:
            points, listed = min(fitting, key=lambda pair: abs(pair[0] - unit.points))
            found.added.remove(listed)
            found.missing.remove(unit)
            pairs.append((unit, points))
    return pairs


def _leave_out(found: Difference) -> None:
    free = [unit for unit in found.added if unit.priced and unit.points <= 0]
    bought = [unit for unit in found.added if unit not in free]
    surplus = [*map(_listed, bought[MOST_RECRUITS:]), *(_changed(*pair) for pair in found.upgraded[MOST_UPGRADES:])]
    found.added, found.upgraded = bought[:MOST_RECRUITS], found.upgraded[:MOST_UPGRADES]
    texts = [say("{name} has no points. Add it by hand if it is a unit.", name=unit.label) for unit in free]
    texts += [say("{change}. One basket has no room for more.", change=change) for change in surplus]
    found.left_out += [Line(text, warning=True) for text in texts]


def _name(text: str) -> str:
    return folded(text) or text


def _names(unit: ListedUnit) -> set[str]:
    return {_name(unit.label), _name(unit.name)}


def _listed(unit: ListedUnit) -> Message:
    return say("{name}, {points} pts", name=unit.label, points=unit.whole_points or "?")


def _changed(unit: Unit, points: int) -> Message:
    return say("{name}: {old} → {new} pts", name=unit.name, old=unit.points, new=points)


def _held(unit: Unit) -> Line:
    return Line(verbatim(unit.name), in_points(unit.points))
