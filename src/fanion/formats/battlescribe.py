"""Reads BattleScribe and New Recruit rosters: `.ros` (XML) and `.rosz` (a zip of one)."""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from fanion.engine import Message, Refusal, say
from fanion.formats.army_lists import ArmyList, ListedUnit

MOST_MEGABYTES = 10
"""Zipped or unzipped. A 3,000-point roster is about 0.4 MB."""
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024

_POINTS = {"pts", "pt", "points", "point", "point(s)"}
_SETTINGS = {"configuration", "army configuration", "game options", "army composition", "misc", "allegiance"}
_UNIT_PROFILES = {"unit", "model", "operative", "fighter"}


def read_roster(data: bytes) -> ArmyList:
    """The content decides, never the file's name: some `.rosz` are plain XML."""
    if len(data) > MOST_BYTES:
        raise _too_large()
    warnings: list[Message] = []
    roster = _parse(_unzip(data) if data.startswith(b"PK") else data, warnings)
    units = [_unit(selection) for selection in _top_selections(roster) if _is_unit(selection)]
    if not units:
        raise Refusal(say("This roster holds no unit."))
    force = roster.find("forces/force")
    faction = "" if force is None else force.get("catalogueName", "").strip()
    army = ArmyList(roster.get("name", "").strip(), faction, units, warnings)
    stated = _point_costs(roster.findall("costs/cost"))
    if stated and sum(stated) != army.points:
        text = say(
            "The file states {stated} points, but its units add up to {found}.",
            stated=_plain(stated[0]),
            found=_plain(army.points),
        )
        warnings.append(text)
    if not army.points:
        warnings.append(say("This roster gives no points."))
    return army


def _too_large() -> Refusal:
    return Refusal(say("This file is over the limit of {n} MB for a roster.", n=MOST_MEGABYTES))


def _unzip(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [item for item in archive.infolist() if not item.is_dir() and not _is_litter(item.filename)]
            rosters = [item for item in files if item.filename.lower().endswith(".ros")] or files[: len(files) == 1]
            if len(rosters) != 1:
                raise Refusal(say("This zip should hold one .ros roster, and holds {n}.", n=len(rosters)))
            with archive.open(rosters[0]) as file:
                content = file.read(MOST_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal(say("This zip is damaged, cut off or locked. Export the roster again.")) from None
    if len(content) > MOST_BYTES:
        raise _too_large()
    return content


def _is_litter(name: str) -> bool:
    """What macOS adds to a zip."""
    return name.startswith("__MACOSX/") or name.rpartition("/")[2].startswith(".")


def _decode(data: bytes, warnings: list[Message]) -> str:
    """An editor may have saved it in another encoding and left the XML declaration as it was."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        warnings.append(say("The file is not in UTF-8 and was read as Windows-1252. Check the accents."))
        return data.decode("cp1252", errors="replace")


def _parse(data: bytes, warnings: list[Message]) -> Element:
    text = _decode(data, warnings).strip("\ufeff\x1a \t\r\n")
    if not text:
        raise Refusal(say("This file is empty."))
    if not text.startswith("<"):
        raise Refusal(say("This is not a .ros or .rosz roster from BattleScribe or New Recruit."))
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
    return root


def _top_selections(roster: Element) -> Iterator[Element]:
    """Forces nest. Version 2.00 files their selections under categories, which then give the role."""
    for force in roster.iter("force"):
        yield from force.findall("selections/selection")
        for category in force.findall("categories/category"):
            for selection in category.findall("selections/selection"):
                selection.set("category", category.get("name", ""))
                yield selection


def _category(selection: Element) -> str:
    primary = (c for c in selection.findall("categories/category") if c.get("primary", "").lower() == "true")
    return next((category.get("name", "") for category in primary), selection.get("category", "")).strip()


def _is_unit(selection: Element) -> bool:
    """`type` is unreliable. Whatever costs points counts, so none is dropped; a free one must look like a unit."""
    if _points(selection):
        return True
    if _category(selection).casefold() in _SETTINGS:
        return False
    profiles = (p.get("typeName") or p.get("profileTypeName") or "" for p in selection.findall("profiles/profile"))
    has_profile = any(kind.strip().casefold() in _UNIT_PROFILES for kind in profiles)
    has_models = any(part.get("type") == "model" for part in selection.iter("selection"))
    return has_profile or has_models


def _unit(selection: Element) -> ListedUnit:
    name, custom_name = selection.get("name", "").strip(), selection.get("customName", "").strip()
    return ListedUnit(name, _points(selection), _category(selection), custom_name)


def _points(selection: Element) -> Decimal:
    """A cost is already multiplied by its `number`, and leaves out its children's."""
    costs = [cost for part in selection.iter("selection") for cost in part.findall("costs/cost")]
    return sum(_point_costs(costs), Decimal())


def _point_costs(costs: list[Element]) -> list[Decimal]:
    return [_amount(cost.get("value", "0")) for cost in costs if cost.get("name", "").strip().casefold() in _POINTS]


def _amount(text: str) -> Decimal:
    try:
        amount = Decimal(text)
        if abs(amount) < 10**9:
            return amount
    except (InvalidOperation, ArithmeticError):
        pass
    raise Refusal(say("This roster has a cost that is not a number: “{value}”.", value=text[:40]))


def _plain(amount: Decimal) -> str:
    return f"{amount.normalize():f}"
