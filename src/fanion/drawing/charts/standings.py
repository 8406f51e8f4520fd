"""The top of the standings as a picture. It stands in for the map in a campaign that has none."""

from html import escape

from fanion.drawing.boards.layout import Sides, Word
from fanion.drawing.svg import flag
from fanion.engine import Message, Standing, say
from fanion.engine.parts.names import named

MOST_ROWS = 10
_WIDTH, _TOP, _ROW = 600, 46, 38
_BAR_LEFT, _BAR_ROOM = 300, 220
_LONGEST_NAME = 20


def standings_picture(rows: list[Standing], account: Message | None, sides: Sides, word: Word) -> tuple[str, str]:
    """Returns the view box and the drawing: a bar for each of the leaders, as long as its first figure."""
    shown = [(row, next(iter(row.figures.values()))) for row in rows[:MOST_ROWS]]
    best = max([1, *(figure for _, figure in shown)])
    parts = [
        _text(20, 30, word(say("Standings")), "brass"),
        _text(580, 30, word(account) if account else "", "muted", "end"),
    ]
    for n, (row, figure) in enumerate(shown):
        y, side, name = _TOP + n * _ROW, sides[row.seat], word(named(row.seat))
        length = max(3, _BAR_ROOM * figure // best)
        parts += [
            _text(42, y + 21, str(row.rank), "muted", "end"),
            flag(side, (54, y + 2)),
            _text(100, y + 21, name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…", "text"),
            f'<rect class="side s{side}" x="{_BAR_LEFT}" y="{y + 6}" width="{length}" height="16" rx="2"/>',
            _text(580, y + 21, str(figure).replace("-", "−"), "brass", "end"),
        ]
    return f"0 0 {_WIDTH} {_TOP + _ROW * max(4, len(shown)) + 8}", "".join(parts)


def _text(x: int, y: int, content: str, colour: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" class="caption {anchor}-aligned in-{colour}">{escape(content)}</text>'
