"""Writes the visible sheets of an xlsx or ods file as JSON: each sheet's name, and its rows of texts.

Its arguments are the most cells and the most characters, on all those sheets together.
"""

import io
import json
import sys

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

_OVER_LIMIT = 3


def _main(cells_left: int, characters_left: int) -> None:
    book, grids = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())), {}
    for name in [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]:
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        cells_left -= (last_row + 1) * (last_column + 1)
        if cells_left < 0:
            sys.exit(_OVER_LIMIT)
        grids[name] = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
        characters_left -= sum(len(cell) for row in grids[name] for cell in row)
        if characters_left < 0:
            sys.exit(_OVER_LIMIT)
    sys.stdout.buffer.write(json.dumps(grids, ensure_ascii=False).encode())


def _text(cell: object) -> str:
    return f"{round(cell, 2):.2f}".removesuffix(".00") if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    try:
        _main(*map(int, sys.argv[1:]))
    except MemoryError:
        sys.exit(_OVER_LIMIT)
    except CalamineError as error:
        # The library has a far higher limit on cells, and no class for that error.
        if "limit exceeded" in str(error).lower():
            sys.exit(_OVER_LIMIT)
        raise
