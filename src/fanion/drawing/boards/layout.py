"""What differs from one kind of board to the next. The layers that they share are in `pieces` and `highlights`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from fanion.boards.hexes import position
from fanion.drawing.svg import Box, Point
from fanion.engine import Cell, Message, Scene, Token

Sides = Mapping[str, int]
"""Each seat's and team's colour and emblem."""
Word = Callable[[Message], str]
_MARGIN = 6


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


def grid_size(scene: Scene, step: Point, *, pictured: bool) -> tuple[int, int]:
    """Columns and rows. In play, a few empty ones are added to show the rest of the club's picture."""
    places = [position(place) for place in (*(cell.place for cell in scene.cells), *scene.spare)]
    columns, rows = (1 + max(axis) for axis in zip(*places or [(0, 0)], strict=True))
    if not (pictured and (at := scene.backdrop)) or scene.spare:
        return columns, rows
    corner = (at.y + at.height, at.x + at.width) if scene.pointy else (at.x + at.width, at.y + at.height)
    across, down = (round(length / cell) for length, cell in zip(corner, step, strict=True))
    return min(columns + _MARGIN, max(columns, across)), min(rows + _MARGIN, max(rows, down))
