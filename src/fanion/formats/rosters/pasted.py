"""The text that BattleScribe, New Recruit and the Warhammer 40,000 app export, or that a player types."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from fanion.engine import Message, Refusal, say
from fanion.formats.army_lists import ArmyList, ListedUnit
from fanion.formats.rosters.amounts import NUMBER, UNIT, amount
from fanion.formats.rosters.battlescribe import SETTINGS
from fanion.formats.rosters.tables import no_header
from fanion.formats.sheets import MOST_ROWS, folded

_LONGEST_LINE = 400
"""What follows is wargear."""
_PRICE = re.compile(rf"(?<![\w.,+])(-?{NUMBER}) ?{UNIT}(?! de \w)", re.IGNORECASE)
_BRACKETS = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_BARE_PRICE = re.compile(rf"(.*?\D)[ :=–—-]+({NUMBER}) ?{UNIT}\.?", re.IGNORECASE)
_BULLET = re.compile(r"(?:[•◦▪·]|[*.–-] |\. ?\.)[ •◦▪·*.–-]*")
_COUNT = re.compile(r"^(?:(?:char|perso\w*) ?\d+ ?: ?)?(?:\d+ ?[x×] )?", re.IGNORECASE)
_TOTAL = re.compile(r"(total( army)?( des| de)?( points?| pts)?( de l armee)?|points totaux( de l armee)?)( \d.*)?")
_BATTLE_SIZE = re.compile("combat patrol|incursion|strike force|onslaught|patrouille|force de frappe|offensive")
_DETAIL = re.compile(
    r"(enhancements?|optimisations?|ameliorations?|warlord|seigneur de guerre|battle size|detachment|detachement"
    r"|leading|attached|unites? (r?attachees?|liees?)|\d+ (with|avec)|(exported|created) with"
    r"|(exporte|cree)e? avec)\b.*"
)


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    text: str
    depth: tuple[bool, int]
    """Whether it has a bullet, and its indent."""
    name: str
    points: Decimal | None

    @property
    def is_heading(self) -> bool:
        return self.points is None and self.text.isupper() and not re.search(r"[\d:]", self.text)


@dataclass(slots=True)
class _Reading:
    name: str = ""
    faction: str = ""
    role: str = ""
    stated: Decimal | None = None
    count: int | None = None
    forces: list[Decimal] = field(default_factory=list)
    units: list[ListedUnit] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)


def read(text: str) -> ArmyList:
    if text.count("\n") > MOST_ROWS:
        raise Refusal(say("This text is over the limit of {n} lines.", n=MOST_ROWS))
    lines = [_line(n, raw) for n, raw in enumerate(text.expandtabs(4).split("\n"), 1) if folded(raw[:_LONGEST_LINE])]
    found = _Reading()
    lines = lines[_preamble(found, lines) :]
    # Units are the outermost lines with a price: in a typed list they may all have a bullet or an indent.
    top = min((line.depth for line in lines if _may_be_unit(line)), default=None)
    if top is None:
        raise no_header()
    for line in lines:
        if line.text[0] in "+#&" or _TOTAL.fullmatch(folded(line.name)):
            _header(found, line)
        elif line.depth[0] > top[0] or (line.depth[1] > top[1] + 1 and not _may_be_unit(line)):
            continue
        elif _may_be_unit(line) and line.points is not None:
            if line.points or found.role.casefold() not in SETTINGS:
                found.units.append(ListedUnit(line.name, line.points, found.role))
        elif line.is_heading:
            found.role = line.text.capitalize()
        elif (
            (found.units or found.role)
            and found.role.casefold() not in SETTINGS
            and not _DETAIL.fullmatch(folded(line.text))
        ):
            found.warnings.append(
                say("Line {n} has no points, and was left out: {text}", n=line.number, text=line.text[:80])
            )
    if found.count not in (None, len(found.units)):
        found.warnings.append(
            say("The text states {stated} units, and {found} were found.", stated=found.count, found=len(found.units))
        )
    stated = sum(found.forces, Decimal()) if found.stated is None and found.forces else found.stated
    return ArmyList(found.name, found.faction, found.units, found.warnings, stated)


def _line(number: int, raw: str) -> _Line:
    text = " ".join(raw[:_LONGEST_LINE].replace("**", "").replace("\u200b", "").split())
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    depth, name, points = (bool(bullet), len(raw) - len(raw.lstrip())), text, None
    if priced := next(((b, p) for b in _BRACKETS.finditer(text) if (p := _PRICE.search(b[1]))), None):
        name, points = text[: priced[0].start()], amount(priced[1][1])
    elif bare := _BARE_PRICE.fullmatch(text.rstrip(" +")):
        name, points = bare[1], amount(bare[2])
    return _Line(number, text or "-", depth, _COUNT.sub("", name).strip(" :–—-"), points)


def _may_be_unit(line: _Line) -> bool:
    name = folded(line.name)
    is_detail = _DETAIL.fullmatch(name) and re.search(r"[:\[]|^\d|^attached unit \d", line.name.casefold())
    return (
        line.points is not None
        and line.text[0] not in "+#&"
        and bool(name)
        and not (is_detail or _TOTAL.fullmatch(name))
    )


def _preamble(found: _Reading, lines: list[_Line]) -> int:
    """A title and a battle size look just like units. Returns how many lines they take, with those between them."""
    sizes = [n for n, line in enumerate(lines[:12]) if line.points and _BATTLE_SIZE.fullmatch(folded(line.name))]
    heading = next((n for n, line in enumerate(lines) if n and (line.is_heading or line.text[0] in "+#")), 0)
    title = next((n for n, line in enumerate(lines) if line.points is not None), 0)
    alone = 0 < heading < 12 and title < heading and not any(line.depth[0] for line in lines[:heading])
    if not lines or lines[title].text[0] in "+#" or not (sizes or alone):
        return 0
    end = sizes[0] + 1 if sizes else heading
    if not sizes and not _is_title(lines, title, heading):
        return 0
    if title not in sizes:
        found.name, found.stated = lines[title].name, lines[title].points
    others = [line.text for line in lines[title + 1 : max(end, heading if alone else 0)] if line.points is None]
    found.faction = others[0] if others else found.name.rpartition(" - ")[0]
    found.name = found.name if others else found.name.rpartition(" - ")[2]
    return end


def _is_title(lines: list[_Line], title: int, heading: int) -> bool:
    """With no battle size to go by, it must cost more than any unit, and be the only price above the first heading."""
    prices = [line.points or 0 for line in lines[heading:] if _may_be_unit(line)]
    above = [line for line in lines[:heading] if line.points is not None]
    marked = lines[heading].text[0] == "#" or (lines[title].points or 0) >= sum(prices)
    return len(above) == 1 and bool(prices) and marked


def _header(found: _Reading, line: _Line) -> None:
    label, _, value = line.text.strip("+#& ").partition(":")
    words = folded(line.name)
    if _TOTAL.fullmatch(words) or _TOTAL.fullmatch(folded(label)):
        found.stated = amount(value.strip()) if line.points is None else line.points
    elif folded(label) in ("number of units", "nombre d unites") and re.fullmatch("[0-9]{1,4}", value.strip()):
        found.count = int(value)
    elif folded(label) in ("faction keyword", "mot cle de faction"):
        found.faction = value.strip()
    elif "++" in line.text:
        found.forces += [] if line.points is None else [line.points]
        named = re.search(r"\((.*)\)", line.name)
        found.faction = found.faction or (named[1] if named else "")
    elif not value and line.text[0] != "&":
        found.role = re.sub(r"\[.*", "", line.name).strip("+# ")
