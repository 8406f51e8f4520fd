"""The rows that have been removed from a form. They travel with it, so that a removal can be undone."""

from pydantic import BaseModel, TypeAdapter, ValidationError

from fanion.web.forms import posted

_MOST = 20


class Removed(BaseModel):
    group: str
    place: int
    """How many of the group's rows came before it."""
    inputs: list[tuple[str, str]]
    """Each name within the row, and its value."""

    @property
    def name(self) -> str:
        return next((value for name, value in self.inputs if name == "name"), "")


_STACK = TypeAdapter(list[Removed])


def read(text: str) -> list[Removed]:
    try:
        return _STACK.validate_json(text)
    except ValidationError:
        return []


def write(removed: list[Removed]) -> str:
    return _STACK.dump_json(removed[-_MOST:]).decode()


def remove(values: posted.Posted, removed: list[Removed], path: str) -> None:
    group, _, number = path.rpartition(".")
    rows = posted.rows_of(values, group)
    numbers = sorted(posted.row_numbers(rows), key=int)
    if number in numbers:
        inputs = [(name.removeprefix(f"{path}."), value) for name, value in posted.inputs_under(values, path)]
        removed.append(Removed(group=group, place=numbers.index(number), inputs=inputs))
        del rows[number]


def restore(values: posted.Posted, removed: list[Removed]) -> None:
    """Puts the last row that was removed back in its place."""
    if not removed:
        return
    last = removed.pop()
    row: posted.Posted = {}
    for name in dict(last.inputs):
        posted.put(row, name, [value for other, value in last.inputs if other == name])
    rows = posted.rows_of(values, last.group)
    ordered = [rows.pop(number) for number in sorted(posted.row_numbers(rows), key=int)]
    ordered.insert(last.place, row)
    rows |= {str(number): each for number, each in enumerate(ordered)}
