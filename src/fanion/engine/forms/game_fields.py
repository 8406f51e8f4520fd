"""The fields with which games are logged and paired, where players choose whom they meet and when."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Refusal
from fanion.engine.forms.fields import Field, Flag, Number, Option


@dataclass(slots=True)
class Day(Field):
    """A day that is past or today, such as "2026-01-10". Left empty, it stands for `usual`."""

    kind = "day"
    earliest: date
    latest: date
    usual: date

    def clean(self, raw: Any) -> str:
        try:
            day = date.fromisoformat(raw)
        except (TypeError, ValueError):
            raise Refusal(say("{field}: give a date, such as 2026-01-10.", field=self.label)) from None
        if not self.earliest <= day <= self.latest:
            raise Refusal(say("{field}: give today’s date, or one in the past year.", field=self.label))
        return day.isoformat()


@dataclass(slots=True)
class SeatNumber(Number):
    """A number that is asked of each player or side, so that a page can set them side by side."""

    seat: str = ""
    question: Message | None = None
    """What is asked of them all, or None for their score."""


@dataclass(slots=True)
class SeatFlag(Flag):
    """A box that each player may have ticked, so that a page can set them side by side."""

    seat: str = ""
    question: Message | None = None


@dataclass(slots=True)
class Pairing(Field):
    """Everyone in a row, read two by two. An odd one out comes last."""

    kind = "pairing"
    options: Sequence[Option]
    propose: Callable[[], list[str]]
    """Returns the order that stands if none is given. It is not called otherwise, since it can be slow."""

    def clean(self, raw: Any) -> list[str]:
        everyone = sorted(option.value for option in self.options)
        if not isinstance(raw, list) or sorted(map(str, raw)) != everyone:
            raise Refusal(say("{field}: give each player once.", field=self.label))
        return list(raw)

    def blank(self) -> list[str]:
        return self.propose()


@dataclass(slots=True)
class Data(Field):
    """Named values that a page of its own puts together, and that the decision's check reads."""

    kind = "data"

    def clean(self, raw: Any) -> dict[str, Any]:
        if not isinstance(raw, dict):
            raise Refusal(say("An answer is a set of named fields."))
        return raw

    def blank(self) -> dict[str, Any]:
        return {}
