"""Reads a table's rows as they are pasted from a spreadsheet or a rulebook."""

import csv
import io
import re

from fanion.engine import Refusal, say

MOST_ROWS = 100
_LONGEST = 300_000
_RESULTS = re.compile(r"([0-9]{1,5})(?:[.,]0+)?(?: ?(?:[-–—]|\.\.|to|à|a) ?([0-9]{1,5}))?(\+?)", re.IGNORECASE)
_LEADING = re.compile(rf"\s*({_RESULTS.pattern})(?:\s*[.:)=,]\s*|\s+(?:[-–—:]\s+)?)(?P<text>\S.*)", re.IGNORECASE)
_DATE = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}(?:[-/.][0-9]{1,4})?|[0-9]{1,2}[-/ ]\w{3,5}\.?|\w{3,5}\.?-[0-9]{1,2}")
_USUAL_DICE = {(2, 12): "2D6", (3, 18): "3D6", (11, 66): "D66"}
PastedRow = tuple[int, int, str]
"""The lowest and highest result of a row, and its text."""


def read_rows(pasted: str) -> list[PastedRow]:
    """Reads one row a line: a result or a range, then a text. With no results at all, rows are numbered from 1."""
    lines = _cells(pasted)
    if not lines:
        raise Refusal(say("Paste one row a line: its result, then its text."))
    first = next((n for n, cells in enumerate(lines) if _RESULTS.fullmatch(cells[0]) and cells[1:]), None)
    if len(lines) - (first or 0) > MOST_ROWS:
        raise _too_long()
    for cells in lines[:first]:
        # A title or a header comes before the rows. A range that a spreadsheet has made a date of is neither.
        if _DATE.fullmatch(cells[0]) and cells[1:]:
            raise _no_result(cells)
    if first is None:
        return [(n, n, " · ".join(cells)) for n, cells in enumerate(lines, 1)]
    body = lines[first:]
    two_columns = all(len(cells) > 2 and cells[0].isdecimal() and cells[1].isdecimal() for cells in body)
    return [_row([f"{cells[0]}-{cells[1]}", *cells[2:]] if two_columns else cells) for cells in body]


def read_results(typed: str) -> tuple[int, int]:
    """Reads one row's results, such as 3 or 4-5."""
    if not (found := _RESULTS.fullmatch(" ".join(typed.split()))) or found[3]:
        raise Refusal(say("Write a result such as 3, or a range such as 4-5."))
    low, high = sorted((int(found[1]), int(found[2] or found[1])))
    return low, high


def dice_for(rows: list[PastedRow]) -> str | None:
    """Returns the usual dice that give these rows' results, if there are any."""
    low, high = min(row[0] for row in rows), max(row[1] for row in rows)
    return f"D{high}" if low == 1 and 1 < high <= 100 and high != 66 else _USUAL_DICE.get((low, high))


def _cells(pasted: str) -> list[list[str]]:
    if len(pasted) > _LONGEST:
        raise _too_long()
    # A file may begin with a byte-order mark, and an apostrophe is what keeps 2-5 from becoming a date.
    lines = [re.sub("^'(?=[0-9])", "", line) for line in pasted.removeprefix("\ufeff").splitlines()]
    if "\t" in pasted:
        grid = _split(lines, "\t")
    elif all(line.lstrip().startswith("|") for line in lines if line.strip()):
        grid = [line.split("|") for line in lines if line.strip("|-: ")]
    elif _follows_a_result(";", lines):
        grid = _split(lines, ";")
    elif _follows_a_result(',"', lines):
        grid = _split(lines, ",")
    else:
        grid = [[found[1], found["text"]] if (found := _LEADING.fullmatch(line)) else [line] for line in lines]
    tidy = ([" ".join(cell.split()) for cell in cells if cell.strip()] for cells in grid)
    return [cells for cells in tidy if cells]


def _follows_a_result(separator: str, lines: list[str]) -> bool:
    return any(re.match(rf'\s*"?{_RESULTS.pattern}"?\s*{separator}', line) for line in lines)


def _split(lines: list[str], separator: str) -> list[list[str]]:
    """Reads cells as a spreadsheet quotes them or, if the quotation marks do not pair up, takes those as text."""
    text = io.StringIO("\n".join(lines))
    try:
        return list(csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return [line.split(separator) for line in lines]


def _row(cells: list[str]) -> PastedRow:
    if not (found := _RESULTS.fullmatch(cells[0])):
        raise _no_result(cells)
    if found[3]:
        raise Refusal(say("“{value}” has no end. Write the highest result too, as in 5-6.", value=cells[0]))
    if not cells[1:]:
        raise Refusal(say("The row for {value} has no text.", value=cells[0]))
    return int(found[1]), int(found[2] or found[1]), " · ".join(cells[1:])


def _no_result(cells: list[str]) -> Refusal:
    text = say(
        "“{value}” does not begin with a result such as 3 or 4-5. A spreadsheet may have taken it for a date.",
        value=" ".join(cells)[:40],
    )
    return Refusal(text)


def _too_long() -> Refusal:
    return Refusal(say("A table has at most {n} rows.", n=MOST_ROWS))
