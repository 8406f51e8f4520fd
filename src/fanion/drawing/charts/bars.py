"""Bar charts. Every length is a fraction of the longest that fits."""

import math
from html import escape

from fanion.drawing.svg import text

_WIDTH, _TOP, _FLOOR = 360, 18, 112
_MOST_LABELS = 13


def columns(figures: list[tuple[str, float, str]], mark: float | None) -> str:
    """Draws upright bars. Each figure is a name, a height and the words for it. The mark is a dashed line across."""
    step, every = _WIDTH / max(len(figures), 4), math.ceil(len(figures) / _MOST_LABELS)
    parts = []
    for n, (name, height, shown) in enumerate(figures):
        x, y = step * (n + 0.5), _FLOOR - (_FLOOR - _TOP) * height
        parts.append(f'<path class="bar" d="M{x - step * 0.34:.1f},{_FLOOR}V{y:.1f}h{step * 0.68:.1f}V{_FLOOR}Z"/>')
        if not n % every:
            parts.append(text((x, y - 5), shown, "tick figure") + text((x, _FLOOR + 15), name, "tick"))
    if mark:
        parts.append(f'<path class="mark" d="M0,{_FLOOR - (_FLOOR - _TOP) * mark:.1f}H{_WIDTH}"/>')
    spoken = escape("; ".join(f"{name}: {shown}" for name, _, shown in figures))
    floor = f'<path class="gridline" d="M0,{_FLOOR}H{_WIDTH}"/>'
    return (
        f'<svg class="chart" viewBox="0 0 {_WIDTH} 132" role="img" aria-label="{spoken}">{floor}{"".join(parts)}</svg>'
    )


def interval(length: float, ends: tuple[float, float], mark: float, side: int | None) -> str:
    """Draws one horizontal bar, with a whisker over its interval."""
    low, high = (_WIDTH * end for end in ends)
    return (
        f'<svg class="chart s{side}" viewBox="-1 0 {_WIDTH + 2} 20" aria-hidden="true">'
        f'<path class="bar" d="M0,3h{_WIDTH * length:.1f}v14H0Z"/><path class="mark" d="M{_WIDTH * mark:.1f},0v20"/>'
        f'<path class="whisker" d="M{low:.1f},5v10m0,-5H{high:.1f}m0,-5v10"/></svg>'
    )
