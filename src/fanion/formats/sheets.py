"""Rows under a header, from CSV, xlsx or ods as people keep them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from fanion.engine import Refusal, say
from fanion.formats import uploads

MOST_ROWS, MOST_COLUMNS = 5000, 702
_WORKBOOKS = {"xl/workbook.xml", "content.xml"}
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
Grid = list[list[str]]
IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True, slots=True)
class Table:
    sheet: str
    header: list[str]
    """The headings, as `folded` gives them."""
    rows: list[tuple[int, list[str]]]
    """Each row with its number in the file. Empty ones and repeats of the header are left out."""


def folded(text: str) -> str:
    """Removes case, accents and punctuation: "Coût (pts) :" gives "cout pts"."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", bare))


def is_workbook(data: bytes) -> bool:
    if data.startswith(_OLD_EXCEL):
        raise Refusal(say("This is an old .xls or .doc file, or has a password. Save it as .xlsx, .ods or CSV."))
    if not data.startswith(b"PK"):
        return False
    return not _WORKBOOKS.isdisjoint(uploads.unzip(data).names)


def workbook_grids(data: bytes) -> dict[str, Grid]:
    archive = uploads.unzip(data)
    for name in archive.names:
        _check_extent(archive.read(name).decode(errors="replace"))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in visible}
    except CalamineError:
        raise Refusal(say("This file cannot be read as a spreadsheet. Save it again as .xlsx, .ods or CSV.")) from None
    return {name: [[_text(cell) for cell in row] for row in rows] for name, rows in sheets.items()}


def in_workbook(data: bytes, is_header: IsHeader) -> list[Table]:
    return [table for name, grid in workbook_grids(data).items() if (table := _table(name, grid, is_header))]


def in_text(text: str, is_header: IsHeader) -> Table | None:
    """Reads a table from text. The separator is the one that splits a header into the most columns."""
    tables = [table for mark in ";\t,|" if (table := _table("", _split(text, mark), is_header))]
    return max(tables, key=lambda table: len(table.header), default=None)


def _split(text: str, separator: str) -> Grid:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def _table(sheet: str, grid: Grid, is_header: IsHeader) -> Table | None:
    if len(grid) > MOST_ROWS:
        raise _too_large()
    rows = [(n, [" ".join(cell.split()) for cell in row]) for n, row in enumerate(grid, 1)]
    headers = [(n, header) for n, cells in rows if is_header(header := [folded(cell) for cell in cells])]
    # A word alone on its line, such as "Players", may be the title of a table that has its own header.
    if not headers:
        return None
    first, header = min(headers, key=lambda found: sum(map(bool, found[1])) == 1)
    body = [(n, row + [""] * (len(header) - len(row))) for n, row in rows[first:]]
    return Table(
        sheet, header, [(n, row) for n, row in body if any(map(folded, row)) and [*map(folded, row)] != header]
    )


def _text(cell: object) -> str:
    return f"{round(cell, 2):.2f}".removesuffix(".00") if isinstance(cell, float) else str(cell)


def _too_large() -> Refusal:
    return Refusal(
        say("This is over the limit of {rows} rows and {columns} columns.", rows=MOST_ROWS, columns=MOST_COLUMNS)
    )


def _check_extent(xml: str) -> None:
    """Refuses a sheet with a far-off value, since the library would fill the whole rectangle up to it."""
    for column, row in re.findall(r"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]+)([0-9]+)["'][^<>]*(?<!/)>""", xml):
        if len(column) > 2 or len(row) > 7 or int(row) > MOST_ROWS:
            raise _too_large()
    if any(row > MOST_ROWS or column > MOST_COLUMNS for row, column in _ods_values(xml)):
        raise _too_large()


def _ods_values(xml: str) -> Iterator[tuple[int, int]]:
    row = column = 0
    for tag, attributes in re.findall(r"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?>", xml):
        repeated = re.search(r"""-repeated=["']([0-9]{1,9})""", attributes)
        span = int(repeated[1]) if repeated else 1
        row, column = {"table": (0, 0), "table-row": (row + span, 0)}.get(tag, (row, column + span))
        if "value-type" in attributes:
            yield row, column
