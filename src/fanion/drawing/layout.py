"""What differs from one kind of board to the next. The layers that they share are in `pieces` and `highlights`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from fanion.drawing.svg import Box, Point
from fanion.engine import Cell, Message, Token

Sides = Mapping[str, int]
"""Each seat's and team's colour and emblem."""
Word = Callable[[Message], str]


class Layout(Protocol):
    shape: str
    """The symbol of a cell. With `-in` after it, that of the ring inside one."""
    radius: float
    """From a cell's centre to the middle of an edge."""
    view_box: str
    frame: Box
    """What a picture under it may cover."""
    close_ups: str
    """Shapes that a tap zooms in on."""

    def centre(self, place: str) -> Point: ...

    def outline(self, places: Iterable[str]) -> str:
        """Path data for their merged border."""

    def ground(self, sides: Sides, word: Word, title: str) -> str:
        """All that lies under the territories."""

    def cell(self, cell: Cell, sides: Sides, *, occupied: bool) -> str:
        """Its scenery, name and marks."""

    def label(self, cell: Cell, *, occupied: bool) -> str:
        """The club's name for it, which may spill over its neighbours."""

    def stack(self, place: str, tokens: list[Token], sides: Sides, word: Word, *, battle: bool) -> str:
        """All that stands on one place."""

    def spots(self, place: str, count: int) -> list[Point]:
        """The middle of each token, when so many stand there."""

    def price_spot(self, place: str, *, occupied: bool) -> Point | None:
        """Where a lit place's price fits, if anywhere."""
