"""The text that BattleScribe, New Recruit and the Warhammer 40,000 app export, or that a player types."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from fanion.engine import Message, say
from fanion.engine.parts.army_lists import ArmyList, ListedUnit
from fanion.formats.rosters.amounts import NUMBER, UNIT, amount
from fanion.formats.rosters.battlescribe import SETTINGS
from fanion.formats.rosters.spreadsheets import no_header
from fanion.formats.sheets import check_lines, folded, has_words

_LONGEST_LINE = 400
"""A line is cut after this many characters, since what follows is wargear."""
_MOST_TITLES = 8
"""The most lines under a title that can be taken for totals. Each is weighed against the whole list."""
_PRICE = re.compile(rf"(?<![\w.,+])(-?{NUMBER}) ?{UNIT}(?! de \w| limit)", re.IGNORECASE)
_BRACKETS = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_BARE_PRICE = re.compile(rf"(.*?\D)[ :=–—-]{{1,80}}+({NUMBER}) ?{UNIT}\.?", re.IGNORECASE)
_BULLET = re.compile(r"(?:[•◦▪·‣⁃●○■]|[*.–-] |[*-](?=\d+x )|\. ?\.)[ •◦▪·‣⁃●○■*.–-]*")
_MARKS = "+#&="
"""What a header or a subtotal starts with."""
_COUNT = re.compile(r"^(?:[^\W\d][^\d:]{1,24}\d{1,2} ?: ?(?=\S))?(?:\d+ ?[x×] )?", re.IGNORECASE)
_TOTAL = re.compile(
    r"(total( army)?( des| de)?( points?| pts)?( de l armee| d armee)?|points (totaux( de l armee)?|d armee))( \d.*)?"
)
_GROUP = re.compile(r"attached units?( \d+)?|unites?( \d+)? (r?attachees?|liees?)( \d+)?")
_BATTLE_SIZE = re.compile("combat patrol|incursion|strike force|onslaught|patrouille|force de frappe|offensive")
_DETAIL = re.compile(
    r"(enhancements?|optimisations?|ameliorations?|warlord|seigneur de guerre|battle size|detachment|detachement"
    r"|leading|attached|\d+ (with|avec)|(exported|created) with"
    r"|(exporte|cree)e? avec)\b.*"
)


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    text: str
    depth: tuple[bool, int]
    """Whether it has a bullet, and its indent."""
    name: str
    words: str
    """The name, as `folded` gives it."""
    points: Decimal | None

    @property
    def is_heading(self) -> bool:
        return self.points is None and self.text.isupper() and not re.search(r"[\d:]", self.text)

    @property
    def is_group(self) -> bool:
        """Tells whether the line heads a group of attached units. Its price, if it has one, is the sum of theirs."""
        return bool(_GROUP.fullmatch(self.words))

    @property
    def is_size(self) -> bool:
        return bool(self.points and not self.points % 500 and _BATTLE_SIZE.fullmatch(self.words))


@dataclass(slots=True)
class _Reading:
    name: str = ""
    faction: str = ""
    role: str = ""
    stated: Decimal | None = None
    count: int | None = None
    wargear: list[_Line] = field(default_factory=list)
    """The lines with a price that were taken for part of a unit."""
    forces: list[Decimal] = field(default_factory=list)
    units: list[ListedUnit] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)


def read(text: str) -> ArmyList:
    check_lines(text)
    raws = [re.sub(r"^(?:> ?)+", "", raw.expandtabs(4)[:_LONGEST_LINE]) for raw in text.rstrip().split("\n")]
    lines = [_line(n, raw) for n, raw in enumerate(raws, 1) if has_words(raw)]
    found = _Reading()
    lines = lines[_preamble(found, lines) :]
    # Units are the outermost lines with a price: in a typed list they may all have a bullet or an indent.
    top = min((line.depth for line in lines if _may_be_unit(line)), default=None)
    if top is None:
        raise no_header()
    in_wargear = False
    for line in lines:
        # A paste can lose the indent of the lines that go on from a bullet.
        runs_on = in_wargear and re.fullmatch(r"\d+x [^(\[]+", line.text) and line.points is None
        in_wargear = bool(line.depth[0] > top[0] or runs_on or (line.depth[1] > top[1] + 1 and not _may_be_unit(line)))
        if line.text[0] in _MARKS or _TOTAL.fullmatch(line.words):
            _header(found, line)
        elif in_wargear:
            if _may_be_unit(line):
                found.wargear.append(line)
        else:
            _outer_line(found, line)
    if found.units and found.units[0].points == found.stated and any(unit.points for unit in found.units[1:]):
        # A title under a header that has already given the total.
        found.name = found.units.pop(0).name
    if found.count not in (None, len(found.units)):
        found.warnings.append(
            say("The text states {stated} units, and {found} were found.", stated=found.count, found=len(found.units))
        )
    stated = sum(found.forces, Decimal()) if found.stated is None and found.forces else found.stated
    if stated is None:
        found.warnings += [
            say(
                "Line {n} was taken for wargear, already in its unit’s price: {text}",
                n=line.number,
                text=line.text[:80],
            )
            for line in found.wargear
        ]
    return ArmyList(found.name, found.faction, found.units, found.warnings, stated)


def _outer_line(found: _Reading, line: _Line) -> None:
    among_settings = found.role.casefold() in SETTINGS
    if _may_be_unit(line) and line.points is not None:
        if line.points or not among_settings:
            found.units.append(ListedUnit(line.name, line.points, found.role))
    elif line.is_group:
        found.role = ""
    elif line.is_heading:
        found.role = line.text.capitalize()
    elif (found.units or found.role) and not (among_settings or line.is_size or _DETAIL.fullmatch(folded(line.text))):
        found.warnings.append(
            say("Line {n} has no points, and was left out: {text}", n=line.number, text=line.text[:80])
        )


def _line(number: int, raw: str) -> _Line:
    text = " ".join(raw.replace("**", "").replace("\u200b", "").split())
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    depth, name, points = (bool(bullet), len(raw) - len(raw.lstrip())), text, None
    if priced := next(((b, p) for b in _BRACKETS.finditer(text) if (p := _PRICE.search(b[1]))), None):
        name, points = text[: priced[0].start()], amount(priced[1][1])
    elif bare := _BARE_PRICE.fullmatch(text.rstrip(" +")):
        name, points = bare[1], amount(bare[2])
    name = _COUNT.sub("", name).strip(" :–—-")
    return _Line(number, text or "-", depth, name, folded(name), points)


def _may_be_unit(line: _Line) -> bool:
    name = line.words
    is_detail = _DETAIL.fullmatch(name) and re.search(r"[:\[]|^\d", line.name.casefold())
    return (
        line.points is not None
        and line.text[0] not in _MARKS
        and bool(name)
        and not (is_detail or line.is_group or line.is_size or _TOTAL.fullmatch(name))
    )


def _preamble(found: _Reading, lines: list[_Line]) -> int:
    """Reads the title and the battle size, which look just like units, and returns how many lines they span."""
    title = next((n for n, line in enumerate(lines) if line.points is not None), None)
    if title is None or any(_TOTAL.fullmatch(line.words) or line.text.startswith("++") for line in lines[: title + 1]):
        return 0
    body = next((n for n, line in enumerate(lines) if n > title and _opens_the_body(line)), len(lines))
    priced = [n for n in range(title, body) if lines[n].points is not None]
    sizes = [n for n, line in enumerate(lines[: title + 12]) if line.is_size]
    if sizes and not any(map(_may_be_unit, lines[title + 1 : sizes[-1]])):
        end = sizes[-1] + 1
    elif _is_title(lines, title, body):
        end = next((n for k, n in enumerate(priced[1:]) if k == _MOST_TITLES or not _outweighs(lines, n)), body)
    else:
        return 0
    if [title] != sizes:
        found.name, found.stated = lines[title].name, lines[title].points
    others = [line.text for line in lines[title + 1 : max(end, body)] if line.points is None]
    found.faction = others[0] if others else found.name.rpartition(" - ")[0]
    found.name = found.name if others else found.name.rpartition(" - ")[2]
    return end


def _opens_the_body(line: _Line) -> bool:
    return line.is_heading or line.is_group or line.text[0] in _MARKS or line.depth[0]


def _is_title(lines: list[_Line], title: int, body: int) -> bool:
    """Tells a title without a battle size: it is worth about the whole list, and a heading or a faction comes next."""
    following = lines[title + 1 : title + 2]
    if not following or not _may_be_unit(lines[title]) or following[0].depth[0] > lines[title].depth[0]:
        return False
    if body == title + 1 and following[0].text[0] == "#" and "++" in following[0].text:
        return True
    stands_apart = following[0].points is None or following[0].text[0] in _MARKS
    return stands_apart and not following[0].text[0].isdigit() and _outweighs(lines, title)


def _outweighs(lines: list[_Line], n: int) -> bool:
    """Tells whether a line costs as much as the units below it.

    If it is dearer than most units, four fifths will do.
    """
    points = lines[n].points or 0
    below = [
        line.points or 0 for line in lines[n + 1 :] if _may_be_unit(line) and not line.depth[0] > lines[n].depth[0]
    ]
    cheaper = [price for price in below if price < points]
    about_their_sum = points == sum(cheaper) or (points >= 400 and 5 * points >= 4 * sum(cheaper))
    return len(cheaper) > 1 and len(below) - len(cheaper) < 2 and about_their_sum


def _header(found: _Reading, line: _Line) -> None:
    label, _, value = line.text.strip(f"{_MARKS} ").partition(":")
    if _TOTAL.fullmatch(line.words) or _TOTAL.fullmatch(folded(label)):
        first = re.match(rf" ?\[?({NUMBER})", value)
        found.stated = amount(first[1]) if first and line.points is None else line.points
    elif folded(label) in ("number of units", "nombre d unites") and re.fullmatch("[0-9]{1,4}", value.strip()):
        found.count = int(value)
    elif folded(label) in ("faction keyword", "mot cle de faction"):
        found.faction = value.strip()
    elif "++" in line.text:
        if line.points is not None:
            found.forces.append(line.points)
        named = re.search(r"\((.*)\)", line.name)
        found.faction = found.faction or (named[1] if named else "")
    elif not value and line.text[0] != "&":
        found.role = re.sub(r"\[.*", "", line.name).strip("+# ")
