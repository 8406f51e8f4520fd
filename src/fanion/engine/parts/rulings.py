"""The fields and previews with which an organiser sets a stock, a score or another figure by hand."""

from collections.abc import Iterable, Mapping

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Missing, Preview, Refusal
from fanion.engine.forms.fields import Choice, Number, seat_options

Changes = dict[str, tuple[int, int]]
"""Maps the name of each figure that changes to its old value and its new one."""


def player_field(seats: Iterable[str]) -> Choice:
    """Returns the field `seat`, which picks the player whom a ruling is about."""
    return Choice("seat", say("Player"), seat_options(seats))


def figure_field(name: str, label: Message, present: int | None, low: int, high: int) -> Number:
    """Returns the field for a figure that keeps its `present` value when it is left empty.

    It starts empty, so that one holder's figure is not left in the form when another holder is picked.
    """
    help = None if present is None else say("Left empty, it stays at {n}.", n=present)
    return Number(name, label, low, high, optional=True, help=help)


def changed_figures(record: object, figures: Mapping[str, int | None]) -> Changes:
    """Compares the answers to some `figure_field`s with the record's attributes of the same names."""
    given = {name: (getattr(record, name), new) for name, new in figures.items() if new is not None}
    return {name: (old, new) for name, (old, new) in given.items() if old != new}


def change(old: object, new: object) -> Message:
    """Returns the message "old → new"."""
    return say("{a} → {b}", a=old, b=new)


def change_lines(changes: Changes, labels: Mapping[str, Message]) -> list[Line]:
    """Returns a line for each figure that changes, or raises a `Refusal` if none does."""
    if not changes:
        raise unchanged()
    return [Line(labels[name], change(old, new)) for name, (old, new) in changes.items()]


def unchanged() -> Refusal:
    """Returns the refusal of a ruling that would leave everything as it is."""
    return Missing(say("Nothing has changed yet."))


def ruling_preview(lines: list[Line], title: Message | None = None, *, marks: Iterable[str] = ()) -> Preview:
    """Returns the preview of a ruling with these consequences, or raises a `Refusal` if it has none."""
    if not lines:
        raise unchanged()
    return Preview(title, lines, confirm=say("Make the ruling"), marks=tuple(marks))
