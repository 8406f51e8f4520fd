"""An army list kept in a spreadsheet."""

import re
from decimal import Decimal

from fanion.engine import Message, Refusal, say
from fanion.engine.parts.army_lists import ArmyList, ListedUnit
from fanion.formats.rosters.amounts import amount
from fanion.formats.sheets import Table, folded

_COST = r"(points?|pts?|couts?|costs?|prix|price|vm|tv|threat value|valeur( de menace)?|value)"
_COLUMNS = {
    "unit": r"(nom (de l |d |du )?)?(unites?|units?|figurines?|modeles?|escouade|squad|troupes?|model)( name)?",
    "name": r"noms?|names?|designation",
    "total": rf"({_COST} )?(total|totaux)( (en |in |de |des )?{_COST})*",
    "points": rf"{_COST}( (en |in )?{_COST})?",
    "each": rf"{_COST} (unitaire|each|(par |per )?(fig|figurine|model|modele))|unit (cost|price)",
    "count": r"qte|qty|quantite|quantity|nombre|nb|count|number|effectif|models",
    "role": r"roles?|categories?|category|type",
    "group": r"groupe( de combat)?|(combat )?group",
}
_ANY_COLUMN = re.compile("|".join(_COLUMNS.values()))
_TOTAL = re.compile(
    rf"(grand |army )?(total|totaux|totals|somme|sum)( (general|armee|de l armee|(de |des |en )?{_COST}))?"
)
_SUBTOTAL = re.compile(r"(sous|sub) ?total.*")


def is_header(cells: list[str]) -> bool:
    found = _columns(cells)
    return bool(found.keys() & {"unit", "name"} and found.keys() & {"total", "points", "each"})


def read(tables: list[Table]) -> ArmyList:
    if not tables:
        raise no_header()
    table, *others = [table for table in tables if table.rows] or tables
    warnings = []
    if others:
        skipped = [other.sheet for other in others]
        warnings.append(say("Only the sheet “{name}” was read, and not {others}.", name=table.sheet, others=skipped))
    columns, units, stated = _columns(table.header), list[ListedUnit](), None
    for kind in ("unit", "total", "points"):
        if len(columns.get(kind, ())) > 1:
            raise Refusal(
                say(
                    "Two columns could be the same thing: {names}. Rename one.",
                    names=[table.header[n] for n in columns[kind]],
                )
            )
    for n, row in table.rows:
        cells = {kind: row[found[0]] for kind, found in columns.items()}
        if any(row[len(table.header) :]):
            raise Refusal(say("Row {n} has more cells than the header. Put quotes round any that holds a comma.", n=n))
        name = cells.get("unit") or cells.get("name", "")
        label = folded(name or next((cell for cell in row if cell and amount(cell) is None), ""))
        points = _points(cells, n)
        if _TOTAL.fullmatch(label) or (not label and n == table.rows[-1][0] and units):
            stated = points
        elif points is None:
            warnings.append(
                say("Row {n} has no points, and was left out: {text}", n=n, text=" ".join(filter(None, row))[:80])
            )
        elif not name and not _SUBTOTAL.fullmatch(label):
            raise Refusal(say("Row {n} has no name.", n=n))
        elif not _SUBTOTAL.fullmatch(label):
            own = cells.get("name", "") if cells.get("unit") else ""
            units.append(ListedUnit(name, points, cells.get("role", ""), own, cells.get("group", "")))
    army = ArmyList("", "", units, warnings, stated)
    if "count" in columns and not columns.keys() & {"total", "each"} and stated != army.points:
        warnings.append(_PER_ROW)
    return army


def no_header() -> Refusal:
    return Refusal(
        say(
            "No army list was found. A table needs the headers “Unit” and “Points”, and a text lines like "
            "“Rifles (100 pts)”."
        )
    )


_PER_ROW: Message = say("The points were taken as each row’s total, and not multiplied by its quantity.")


def _columns(header: list[str]) -> dict[str, list[int]]:
    known = [(n, cell) for n, cell in enumerate(header) if cell and _ANY_COLUMN.fullmatch(cell)]
    found = {kind: [n for n, cell in known if re.fullmatch(names, cell)] for kind, names in _COLUMNS.items()}
    return {kind: columns for kind, columns in found.items() if columns}


def _points(cells: dict[str, str], n: int) -> Decimal | None:
    """Returns a row's points, from its total's own column if there is one."""
    kind = next((kind for kind in ("total", "points", "each") if kind in cells), "")
    if not cells[kind]:
        return None
    points = _number(cells[kind], n)
    return points * _number(cells.get("count") or "1", n) if kind == "each" else points


def _number(text: str, n: int) -> Decimal:
    if (found := amount(text)) is None:
        raise Refusal(say("Row {n}: “{value}” is not a number.", n=n, value=text[:40]))
    return found
