"""BattleScribe and New Recruit rosters: the same tree as XML or as JSON."""

import re
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from fanion.engine import Message, Refusal, say
from fanion.engine.parts.army_lists import ArmyList, ListedUnit
from fanion.formats.uploads import check_xml

MOST_DEPTH = 100
"""The deepest nesting that is read. Real rosters nest about 20 elements deep."""
SETTINGS = {"configuration", "army configuration", "game options", "army composition", "misc", "allegiance"}
_POINTS = {"pts", "pt", "points", "point", "point(s)"}
_THREAT = {"threat value", "tv"}
_OTHER_CURRENCIES = ("pl", "credits", "gc", "gold crowns", "ducats")
"""What armies are bought with in games that have no points."""
_UNIT_PROFILES = {"unit", "model", "operative", "fighter", "player", "unité", "figurine"}
_LISTS = {
    "forces": "force",
    "selections": "selection",
    "costs": "cost",
    "categories": "category",
    "profiles": "profile",
}


def from_xml(text: str) -> ArmyList:
    check_xml(text)
    try:
        root = fromstring(re.sub(r"^<\?xml[^>]*\?>", "", text), forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal(say("This is not a .ros or .rosz roster from BattleScribe or New Recruit.")) from None
    except ParseError as error:
        raise Refusal(say("This roster is damaged or cut off at line {n}.", n=error.position[0])) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag != "roster":
        raise Refusal(say("This file holds a “{kind}”, not a roster.", kind=root.tag[:40]))
    return _read(root)


def from_json(roster: dict[str, Any]) -> ArmyList:
    return _read(_grow(Element("roster"), roster))


def too_deep() -> Refusal:
    return Refusal(say("This file is nested over the limit of {n} levels.", n=MOST_DEPTH))


def _grow(element: Element, node: Any) -> Element:
    if not isinstance(node, dict):
        raise Refusal(say("This roster is damaged: a “{kind}” in it cannot be read.", kind=element.tag))
    for key, value in node.items():
        if key in _LISTS and value is not None:
            children = SubElement(element, key)
            for child in value if isinstance(value, list) else [None]:
                _grow(SubElement(children, _LISTS[key]), child)
        elif isinstance(value, str | int) or key == "value":
            element.set(key, str(value))
    return element


def _read(roster: Element) -> ArmyList:
    level = [roster]
    for _ in range(MOST_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise too_deep()
    force, warnings = roster.find("forces/force"), list[Message]()
    _mark_points(roster, warnings)
    stated = _point_costs(roster.findall("costs/cost"))
    return ArmyList(
        roster.get("name", "").strip(),
        "" if force is None else force.get("catalogueName", "").strip(),
        [_unit(selection) for selection in _top_selections(roster) if _is_unit(selection)],
        warnings,
        stated=sum(stated, Decimal()) if stated else None,
    )


def _mark_points(roster: Element, warnings: list[Message]) -> None:
    """Marks the costs that count. A roster can hold several currencies, and only one counts, however it is spelt."""
    costs = {cost: _currency(cost) for cost in roster.iter("cost")}
    spent = {name for cost, name in costs.items() if re.search("[1-9]", cost.get("value", ""))}
    counted = _THREAT if spent & _THREAT and not spent & _POINTS else _POINTS
    if counted.isdisjoint(costs.values()) and (other := next((c for c in _OTHER_CURRENCIES if c in spent), None)):
        counted = {other}
        written = next(cost.get("name", "").strip() for cost, name in costs.items() if name == other)
        warnings.append(say("This roster has no points, so its “{name}” were counted.", name=written))
    for cost, name in costs.items():
        cost.set("counts", "yes" if name in counted else "")


def _currency(cost: Element) -> str:
    return (cost.get("name") or cost.get("typeId") or cost.get("costTypeId") or "").strip().casefold()


def _top_selections(parent: Element) -> Iterator[Element]:
    """Yields the selections of every force. Version 2.00 files them under categories, which then give the role."""
    for force in parent.findall("forces/force"):
        yield from force.findall("selections/selection")
        yield from _under_categories(force)
        yield from _top_selections(force)


def _under_categories(parent: Element) -> Iterator[Element]:
    for category in parent.findall("categories/category"):
        for selection in category.findall("selections/selection"):
            selection.set("category", category.get("name", ""))
            yield selection
        yield from _under_categories(category)


def _category(selection: Element) -> str:
    primary = (c for c in selection.findall("categories/category") if c.get("primary", "").lower() == "true")
    return next((category.get("name", "") for category in primary), selection.get("category", "")).strip()


def _is_unit(selection: Element) -> bool:
    """Tells whether a selection is a unit, since `type` is unreliable. It must cost points, or else look like one."""
    if _points(selection):
        return True
    if _category(selection).casefold() in SETTINGS:
        return False
    profiles = (p.get("typeName") or p.get("profileTypeName") or "" for p in selection.findall("profiles/profile"))
    has_profile = any(kind.strip().casefold() in _UNIT_PROFILES for kind in profiles)
    has_models = any(part.get("type") == "model" for part in selection.iter("selection"))
    is_terrain = selection.get("type") == "unit" and "terrain" in _category(selection).casefold()
    return has_profile or has_models or is_terrain


def _unit(selection: Element) -> ListedUnit:
    name, custom_name = selection.get("name", "").strip(), selection.get("customName", "").strip()
    return ListedUnit(name, _points(selection), _category(selection), custom_name)


def _points(selection: Element) -> Decimal:
    """Adds up a selection's costs. Each is already multiplied by its `number`, and leaves out its children's."""
    costs = [cost for part in selection.iter("selection") for cost in part.findall("costs/cost")]
    return sum(_point_costs(costs), Decimal())


def _point_costs(costs: list[Element]) -> list[Decimal]:
    return [_amount(cost.get("value", "0")) for cost in costs if cost.get("counts")]


def _amount(text: str) -> Decimal:
    try:
        amount = Decimal(text)
        if abs(amount) < 10**9:
            # Builders add up in floating point, and write what comes out.
            return round(amount, 6)
    except (InvalidOperation, ArithmeticError):
        pass
    raise Refusal(say("This roster has a cost that is not a number: “{value}”.", value=text[:40]))
