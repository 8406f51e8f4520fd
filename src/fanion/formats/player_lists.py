"""The players' names, from a spreadsheet or a plain list."""

from fanion.engine import Refusal, say
from fanion.formats import sheets, uploads

_WHOLE = ("pseudo", "nickname", "joueur", "joueurs", "player", "players", "player name", "nom du joueur", "participant")
_FIRST = ("prenom", "first name")
_LAST = ("nom", "noms", "name", "names", "nom de famille", "last name", "surname")


def read_players(data: bytes) -> list[str]:
    """A player's own column comes first, then a first name with a last. A single column needs no header."""
    uploads.check_size(len(data))
    if sheets.is_workbook(data):
        table = next(iter(sheets.in_workbook(data, _is_header)), None)
        grid = [] if table else next(iter(sheets.workbook_grids(data).values()), [])
    else:
        table = sheets.in_text(text := uploads.decode(data, []), _is_header)
        grid = [line.replace("\t", ";").replace(",", ";").split(";") for line in text.splitlines()]
    if table:
        found = [
            [table.header.index(name) for name in names if name in table.header][:1]
            for names in (_WHOLE, _FIRST, _LAST)
        ]
        named = {
            n: " ".join(row[column] for column in found[0] or found[1] + found[2]).strip() for n, row in table.rows
        }
        names = [
            (n, named[n]) for n, row in table.rows if not sheets.folded(next(filter(None, row))).startswith("total")
        ]
    else:
        filled = [(n, [cell.strip() for cell in row if cell.strip()]) for n, row in enumerate(grid, 1)]
        if any(len(cells) > 1 for _, cells in filled):
            raise Refusal(say("Which column holds the names? Head it “Player” or “Name”."))
        names = [(n, cells[0]) for n, cells in filled if cells]
    for n, name in names:
        if not name:
            raise Refusal(say("Row {n} has no name.", n=n))
    if not names:
        raise Refusal(say("This file holds no name."))
    return [name for _, name in names]


def _is_header(cells: list[str]) -> bool:
    return any(cell in (*_WHOLE, *_FIRST, *_LAST) for cell in cells)
