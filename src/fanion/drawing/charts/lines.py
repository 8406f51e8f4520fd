"""A line chart of the standings. Each line ends in its side's emblem, so that colour is never alone."""

import math
from itertools import groupby

from fanion.drawing.boards.layout import Sides
from fanion.drawing.svg import Point, text, use, xy
from fanion.engine import Chart

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 300, 14, 174
_MOST_TICKS = 12


def line_chart(chart: Chart, sides: Sides) -> str:
    unit = 10 if chart.tenths else 1
    turns = max(map(len, chart.series.values()))
    figures = [n / unit for line in chart.series.values() for n in line if n is not None]
    highest, lowest = max([1, *figures]), min([0, *figures])
    step = _round_step((highest - lowest) / (3 if lowest else 4))
    bottom = step * math.floor(lowest / step)

    def point(turn: int, figure: float) -> Point:
        x = _LEFT + (_RIGHT - _LEFT) * (turn + 0.5) / turns
        return x, _BOTTOM - (_BOTTOM - _TOP) * (figure - bottom) / (4 * step)

    parts = []
    for figure in range(bottom, bottom + 5 * step, step):
        y = point(0, figure)[1]
        parts.append(f'<path class="gridline" d="M{_LEFT},{y:.0f}H{_RIGHT}"/>' + text((16, y + 4), str(figure), "tick"))
    every = math.ceil(turns / _MOST_TICKS)
    parts += [text((point(n, 0)[0], _BOTTOM + 18), str(chart.columns[n]), "tick") for n in range(0, turns, every)]
    ends: list[Point] = []
    for holder, line in chart.series.items():
        points = [None if n is None else point(turn, n / unit) for turn, n in enumerate(line)]
        runs = [[xy(p) for p in run if p] for known, run in groupby(points, bool) if known]
        path = "".join(f"M{' '.join(run)}" for run in runs)
        dots = "".join(f'<circle class="side" cx="{p[0]:.1f}" cy="{p[1]:.1f}" r="3.5"/>' for p in points if p)
        parts.append(f'<g class="s{sides[holder]}"><path class="series" d="{path}"/>{dots}')
        if last := next(filter(None, reversed(points)), None):
            ends.append(_clear_of(ends, (last[0] + 15, last[1])))
            parts.append(use(f"e{sides[holder]}", ends[-1], 'class="side pip"', scale=0.72))
        parts.append("</g>")
    return f'<svg class="chart" viewBox="0 0 360 200" aria-hidden="true">{"".join(parts)}</svg>'


def _round_step(least: float) -> int:
    power = 10 ** max(0, math.floor(math.log10(least)))
    return int(next(n * power for n in (1, 2, 3, 4, 5, 6, 8, 10) if n * power >= least))


def _clear_of(taken: list[Point], spot: Point) -> Point:
    """Moves an emblem to the right until it overlaps no other."""
    while any(math.dist(spot, other) < 16 for other in taken):
        spot = (spot[0] + 17, spot[1])
    return spot
