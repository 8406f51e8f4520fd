"""Renders the lab's report as part of a page, or as a file that stands alone. It works without Django."""

import base64
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from fanion.drawing.charts import bars
from fanion.drawing.charts.heat import heat_map
from fanion.drawing.maps import SYMBOLS
from fanion.engine import say
from fanion.simulation.reports import Bar, Report, Topic
from fanion.web import STATIC

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, undefined=StrictUndefined
)
_TEMPLATES.filters["word"] = lambda message, wording: wording(message)
_FONT = "font/barlow-condensed-600.woff2"


def fragment(report: Report) -> Markup:
    view, tally = report.game.view(), report.tally
    counts = {place: 100 * battles / tally.finished for place, battles in tally.places.items()}

    def columns(topic: Topic) -> str:
        figures = [(report.word(bar.label), bar.value / topic.most, bar.shown) for bar in topic.bars]
        return bars.columns(figures, topic.mark and topic.mark / topic.most)

    def interval(topic: Topic, bar: Bar) -> str:
        low, high = (end / topic.most for end in bar.interval or (0, 0))
        return bars.interval(bar.value / topic.most, (low, high), (topic.mark or 0) / topic.most, bar.side)

    heat = heat_map(report.rules.scene(view), counts, view.sides, report.word) if counts else None
    return _render("parts/lab_report.html", report, heat=heat, columns=columns, interval=interval)


def standalone(report: Report) -> str:
    names = ("tokens", "frame", "paper", "records", "map", "space", "lab")
    style = "".join((STATIC / "css" / f"{name}.css").read_text(encoding="utf-8") for name in names)
    font = base64.b64encode((STATIC / _FONT).read_bytes()).decode()
    style = style.replace(f"../{_FONT}", f"data:font/woff2;base64,{font}")
    return str(_render("lab_file.html", report, style=style, symbols=SYMBOLS, body=fragment(report)))


def _render(template: str, report: Report, **context: Any) -> Markup:
    page = _TEMPLATES.get_template(template)
    return Markup(page.render(report=report, t=report.word, _=lambda text: report.word(say(text)), **context))
