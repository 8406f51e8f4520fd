"""The typed fields that describe a decision to pages, the API, bots and validation alike."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from fanion.engine.basics.calendar import HOUR, read_moment, write_moment
from fanion.engine.basics.messages import Message, say, verbatim
from fanion.engine.basics.previews import Missing, Refusal
from fanion.engine.basics.seats import SeatId

_FURTHEST = 2 * 366 * 24 * HOUR

Answer = dict[str, Any]
"""The values of a decision's fields, by name, as plain JSON."""
Box = tuple[int, int, int, int]
"""A rectangle: its least x and y, and then its greatest."""
Fields = Callable[[Answer], Iterable["Field"]]
"""Yields fields in order. The answer that it is given fills up between yields, so a field may depend on earlier
ones. A value that is missing or wrong stands there as None."""


@dataclass(slots=True)
class Option:
    """One value that a choice offers, with its label and perhaps a price."""

    value: str
    label: Message
    _: KW_ONLY
    note: Message | None = None
    price: Message | None = None
    seat: SeatId | None = None
    """The seat or team whose emblem goes beside it."""
    battle: bool = False
    """True if choosing it starts a battle."""
    shortcut: bool = False
    """True for a place that also gets a button, such as staying put."""
    barred: Refusal | None = None
    """Why it cannot be chosen, if it is shown but not allowed."""
    symbol: str = ""
    """Its picture, from `drawing/terrain.svg`."""


def holder_option(holder: str) -> Option:
    """Returns the option that stands for a seat or a team."""
    return Option(holder, say("{who:seat}", who=holder), seat=SeatId(holder))


def seat_options(seats: Iterable[str]) -> list[Option]:
    """Returns an option for each seat or team, with its name and emblem."""
    return list(map(holder_option, seats))


def place_options(places: Iterable[str]) -> list[Option]:
    """Returns an option for each place, for a `Place` field."""
    return [Option(place, verbatim(place)) for place in places]


@dataclass(slots=True)
class Field:
    """One input of a decision. Each subclass is a kind that pages, the API and bots all know."""

    kind: ClassVar[str]
    name: str
    label: Message
    _: KW_ONLY
    help: Message | None = None
    initial: Any = None
    optional: bool = False
    shown: bool = True
    """False when earlier values make it pointless: pages leave it at its initial value."""
    symbol: str = ""
    """The picture of what it counts or places, from `drawing/terrain.svg`."""

    def clean(self, raw: Any) -> Any:
        """Returns the checked value, or raises a `Refusal`."""
        raise NotImplementedError

    def blank(self) -> Any:
        """Returns its value when nothing is given."""
        return None

    def left_empty(self) -> Refusal:
        if self.label.text.endswith("?"):
            return Missing(say("Still to answer: {field}", field=self.label))
        return Missing(say("Still to fill in: {field}.", field=self.label))


@dataclass(slots=True)
class Flag(Field):
    """A yes or no."""

    kind = "flag"
    needed: bool = False
    """True for a confirmation, without which the decision's check refuses to go on."""

    def clean(self, raw: Any) -> bool:
        if not isinstance(raw, bool):
            raise Refusal(say("{field}: answer yes or no.", field=self.label))
        return raw

    def blank(self) -> bool:
        return False


@dataclass(slots=True)
class Choice(Field):
    """One of several options."""

    kind = "choice"
    options: Sequence[Option]

    def clean(self, raw: Any) -> Any:
        return self._pick(raw)

    def _pick(self, raw: Any) -> str:
        for option in self.options:
            if option.value == raw:
                if option.barred:
                    raise Refusal(option.barred.message, option.barred.rule)
                return option.value
        raise self._unknown(raw)

    def _unknown(self, raw: Any) -> Refusal:
        return Refusal(say("{field}: “{value}” is not one of the choices.", field=self.label, value=_excerpt(raw)))

    def offered(self) -> list[Option]:
        return [option for option in self.options if not option.barred]


@dataclass(slots=True)
class Choices(Choice):
    """Any number of several options."""

    kind = "choices"
    exactly: int | None = None
    """How many the decision's check will ask for, if that is fixed."""

    def clean(self, raw: Any) -> list[str]:
        if not isinstance(raw, list):
            raise Refusal(say("{field}: give a list.", field=self.label))
        picked = [self._pick(value) for value in raw]
        if len(set(picked)) < len(picked):
            raise Refusal(say("{field}: the same choice is there twice.", field=self.label))
        return [option.value for option in self.options if option.value in picked]

    def blank(self) -> list[str]:
        return []


@dataclass(slots=True)
class Place(Choice):
    """A choice made on the map. Each option's value is a place."""

    kind = "place"
    elsewhere: Callable[[str], Refusal | None] | None = None
    """Says which rule bars a place that is not among the options."""
    nowhere: Refusal | None = None
    """Says why there is no option at all, if there is none."""
    token: str | None = None
    """The id of the token that it moves. A tap on that token turns to this field."""
    region: str | None = None
    """If set, a tap anywhere in that region is for this field."""
    tab: Message | None = None
    """A shorter label, for a form that has many places."""

    def left_empty(self) -> Refusal:
        return self.nowhere if self.nowhere and not self.options else Choice.left_empty(self)

    def _unknown(self, raw: Any) -> Refusal:
        reason = self.elsewhere(raw) if self.elsewhere and isinstance(raw, str) else None
        return reason or Choice._unknown(self, raw)


@dataclass(slots=True)
class Point(Field):
    """A spot on a plan, `[x, y]` in cm from the near left corner, inside one of the boxes."""

    kind = "point"
    boxes: Sequence[Box]
    turned: bool = False
    """True if its symbol is drawn a quarter turn round."""
    own: bool = False
    """True if its symbol bears the player's colours."""
    cites: str | None = None

    def clean(self, raw: Any) -> list[int]:
        if not isinstance(raw, list) or [type(part) for part in raw] != [int, int]:
            raise Refusal(say("{field}: give two whole numbers of centimetres.", field=self.label))
        if (nearest := self.nearest(*raw)) != raw:
            text = say(
                "{field}: it cannot go there. The nearest spot is {x} cm from the left and {y} cm from your edge.",
                field=self.label,
                x=nearest[0],
                y=nearest[1],
            )
            raise Refusal(text, self.cites)
        return nearest

    def nearest(self, x: int, y: int) -> list[int]:
        spots = ([min(max(x, left), right), min(max(y, near), far)] for left, near, right, far in self.boxes)
        return min(spots, key=lambda spot: (spot[0] - x) ** 2 + (spot[1] - y) ** 2)


@dataclass(slots=True)
class Track(Choice):
    """A row of boxes, crossed up to the one that is chosen. The first option crosses none."""

    kind = "track"


@dataclass(slots=True)
class Sorting(Field):
    """Puts each item in one bin. `initial` says where each is, and an item that the answer leaves out stays there."""

    kind = "sorting"
    items: Sequence[Option]
    bins: Sequence[Option]

    def clean(self, raw: Any) -> dict[str, str]:
        if not isinstance(raw, dict):
            raise Refusal(say("{field}: say where each one goes.", field=self.label))
        item = Choice(self.name, self.label, self.items)
        target = Choice(self.name, self.label, self.bins)
        return self.blank() | {item.clean(name): target.clean(value) for name, value in raw.items()}

    def blank(self) -> dict[str, str]:
        return dict(self.initial)


@dataclass(slots=True)
class Number(Field):
    """A whole number from `low` to `high`."""

    kind = "number"
    low: int
    high: int
    step: int = 1
    """What its plus and minus buttons add."""

    def clean(self, raw: Any) -> int:
        if type(raw) is not int or not self.low <= raw <= self.high:
            text = say(
                "{field}: “{value}” is not a whole number from {low} to {high}.",
                field=self.label,
                value=_excerpt(raw),
                low=self.low,
                high=self.high,
            )
            raise Refusal(text)
        return raw


@dataclass(slots=True)
class Text(Field):
    """One line of text."""

    kind = "text"
    longest: int = 80
    prose: bool = False
    """True for a person's own words. The store keeps them in an erasable row, and the rule gets a citation."""
    erased_as: Callable[[str, str], str] | None = None
    """For a text that a rule reads the meaning of. From the text and the mark that would replace it when its writer is
    erased, it returns a replacement that holds the mark and means the same to the rule."""

    def clean(self, raw: Any) -> str:
        if not isinstance(raw, str) or not _is_plain(raw):
            raise Refusal(say("{field}: give plain text.", field=self.label))
        text = " ".join(raw.split())
        if len(text) > self.longest:
            raise Refusal(
                say(
                    "{field}: {n} characters is over the limit of {most}.",
                    field=self.label,
                    n=len(text),
                    most=self.longest,
                )
            )
        return text

    def blank(self) -> str:
        return ""


@dataclass(slots=True)
class Moment(Field):
    """A date and time on the campaign's clock, such as "2026-01-10T14:00"."""

    kind = "moment"
    zone: str
    after: int

    def clean(self, raw: Any) -> str:
        try:
            at = read_moment(raw, self.zone)
        except (TypeError, ValueError, OverflowError):
            raise Refusal(say("{field}: give a date and a time.", field=self.label)) from None
        if not self.after < at < self.after + _FURTHEST:
            raise Refusal(say("{field}: give a time to come, within two years.", field=self.label))
        return write_moment(at, self.zone)


@dataclass(slots=True)
class RealDice(Field):
    """The faces of six-sided dice thrown at the table. If it is optional and left empty, the product rolls."""

    kind = "dice"
    count: int
    marks: tuple[str, ...] = ()
    """What the six faces show, if not pips."""

    def clean(self, raw: Any) -> list[int]:
        faces = raw if isinstance(raw, list) else []
        if (
            faces is not raw
            or len(faces) != self.count
            or any(type(face) is not int or not 1 <= face <= 6 for face in faces)
        ):
            kind = Missing if 0 < len(faces) < self.count else Refusal
            raise kind(say("{field}: give {n:# face|# faces} from 1 to 6.", field=self.label, n=self.count))
        return list(faces)


@dataclass(slots=True)
class Group(Field):
    """Rows of fields, which may hold groups in turn."""

    kind = "group"
    fields: Fields
    add: Message
    most: int = 100
    least: int = 0

    def clean(self, raw: Any) -> list[Any]:
        if not isinstance(raw, list):
            raise Refusal(say("{field}: give a list.", field=self.label))
        if len(raw) > self.most:
            raise Refusal(say("{field}: at most {most} rows.", field=self.label, most=self.most))
        if len(raw) < self.least:
            raise self.left_empty()
        return raw

    def blank(self) -> list[Answer]:
        return []


@dataclass(slots=True)
class Section(Field):
    """Fields under one heading. Its value is an answer of its own."""

    kind = "section"
    fields: Fields
    note: Message | None = None

    def clean(self, raw: Any) -> Answer:
        if not isinstance(raw, dict):
            raise Refusal(say("An answer is a set of named fields."))
        return raw

    def blank(self) -> Answer:
        return {}


def _is_plain(text: str) -> bool:
    """Tells whether the text is free of characters that an SVG file cannot hold."""
    return text.isprintable() or all(
        c.isspace() or not (unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff") for c in text
    )


def _excerpt(raw: Any) -> str:
    return str(raw)[:40].encode(errors="replace").decode()
