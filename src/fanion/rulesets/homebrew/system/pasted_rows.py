"""Reads a table's rows as they are pasted from a spreadsheet or a rulebook."""

import csv
import io
import re

from fanion.engine import Refusal, say

MOST_ROWS = 100
_LONGEST = 300_000
_RESULTS = re.compile(r"([0-9]{1,5})(?:[.,]0+)?(?: ?(?:[-–—]|\.\.|to|à|a) ?([0-9]{1,5}))?(\+?)", re.IGNORECASE)
_LEADING = re.compile(rf"\s*({_RESULTS.pattern})(?:\s*[.:)=,]\s*|\s+(?:[-–—:]\s+)?)(?P<text>\S.*)", re.IGNORECASE)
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
    if first is None:
        return [(n, n, " · ".join(cells)) for n, cells in enumerate(lines, 1)]
    for cells in lines[:first]:
        # A title or a header comes before the rows. A range that a spreadsheet has made a date of is neither.
        if re.match("[0-9]{1,2}[-/ ]", cells[0]) and cells[1:] and not re.search("[dD][0-9]", cells[0]):
            raise _no_result(cells)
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
    lines = pasted.splitlines()
    semicolons = any(re.match(rf"\s*\"?{_RESULTS.pattern}\"?\s*;", line) for line in lines)
    if "\t" in pasted or semicolons:
        text = io.StringIO("\n".join(lines))
        try:
            grid = list(csv.reader(text, delimiter="\t" if "\t" in pasted else ";", skipinitialspace=True))
        except csv.Error:
            raise _too_long() from None
    else:
        grid = [[found[1], found["text"]] if (found := _LEADING.fullmatch(line)) else [line] for line in lines]
    tidy = ([" ".join(cell.split()) for cell in cells if cell.strip()] for cells in grid)
    return [cells for cells in tidy if cells]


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
