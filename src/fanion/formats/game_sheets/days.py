"""Reads days as people and spreadsheets write them."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal

from babel.dates import get_day_names, get_month_names

from fanion.engine import Refusal, say
from fanion.formats.sheets import folded

Order = Literal["day", "month"]
"""Which comes first in a day such as 03/04/2026."""

_LANGUAGES = ("en", "fr")
_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
_MONTHS = {
    folded(name): number
    for language in _LANGUAGES
    for width in _WIDTHS
    for number, name in get_month_names(width, locale=language).items()
} | {"fev": 2}
_WEEKDAYS = {
    folded(name)
    for language in _LANGUAGES
    for width in _WIDTHS
    for name in get_day_names(width, locale=language).values()
}
_SMALL_WORDS = {"st", "nd", "rd", "th", "er", "le", "the", "of", "a", "at"}
_TIME = re.compile(r"(?:t|\s)\d{1,2}(?::\d\d|\s?h|\s?[ap]m).*", re.IGNORECASE)
_SERIAL = re.compile(r"([34567]\d{4})([.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_EARLIEST_YEAR = 1990
_LONGEST = 60


def readings(text: str, today: date) -> dict[Order, date]:
    """Returns the day that a cell gives under each order that makes sense of it.

    A day with no year is the latest such day that is not after today.
    """
    found: dict[Order, date] = {}
    for order, (year, month, day) in _candidates(text[:_LONGEST]).items():
        with suppress(ValueError):
            if year is None:
                found[order] = date(today.year - ((month, day) > (today.month, today.day)), month, day)
            elif year < 100 or year >= _EARLIEST_YEAR:
                found[order] = date(year + 2000 if year < 100 else year, month, day)
    if not found:
        raise Refusal(say("“{value}” is not a day that exists. Write it like 2026-03-14.", value=text[:_LONGEST]))
    return found


def lacks_year(text: str) -> bool:
    return any(year is None for year, _, _ in _candidates(text[:_LONGEST]).values())


def _candidates(text: str) -> dict[Order, tuple[int | None, int, int]]:
    """Returns the year, month and day under each order, whether or not the calendar has them."""
    text = _TIME.sub("", text)
    if serial := _SERIAL.fullmatch(text):
        counted = _SPREADSHEET_EPOCH + timedelta(days=int(serial[1]))
        return _either_way(counted.year, counted.month, counted.day)
    if re.fullmatch(r"20\d{6}", text):
        return _either_way(int(text[:4]), int(text[4:6]), int(text[6:]))
    parts = re.findall(r"\d+|[^\d ]+", folded(text))
    digits = [part for part in parts if part.isdecimal()]
    words = [part for part in parts if not part.isdecimal() and part not in _SMALL_WORDS]
    # "mar" is a Tuesday in French and March in English, so it is a month only where nothing else can be.
    if words and words[0] in _WEEKDAYS and (len(words) > 1 or len(digits) == 3 or words[0] not in _MONTHS):
        words = words[1:]
    if len(words) > 1 or any(word not in _MONTHS for word in words) or any(len(part) > 4 for part in digits):
        return {}
    numbers = [int(part) for part in digits]
    if len(numbers) + len(words) not in (2, 3):
        return {}
    if len(digits[0]) == 4:
        month_and_day = [*(_MONTHS[word] for word in words), *numbers[1:]]
        return _either_way(numbers[0], *month_and_day) if len(month_and_day) == 2 else {}
    year = numbers[-1] if len(numbers) + len(words) == 3 else None
    if words:
        return _either_way(year, _MONTHS[words[0]], numbers[0])
    return {"day": (year, numbers[1], numbers[0]), "month": (year, numbers[0], numbers[1])}


def _either_way(year: int | None, month: int, day: int) -> dict[Order, tuple[int | None, int, int]]:
    return {"day": (year, month, day), "month": (year, month, day)}
