"""A view's map, or its table's plan, for looking at."""

import re
from dataclasses import dataclass, replace

from fanion.drawing.boards.layout import Word
from fanion.drawing.highlights import Highlight
from fanion.drawing.maps import draw
from fanion.drawing.table_plans import Picking, PlanDrawing
from fanion.engine.core.state import AnyView
from fanion.engine.ruleset.interface import AnyRuleset


@dataclass(frozen=True, slots=True)
class Still:
    view_box: str
    picture: str
    board: str

    def apart(self, suffix: int) -> "Still":
        """With ids of its own, for a page that shows several: otherwise each takes the first one's territories."""
        own = "|".join(map(re.escape, re.findall(r' id="([^"]+)"', self.picture)))
        return (
            replace(self, picture=re.sub(rf'(id="|#)({own})(?=[")])', rf"\1\2-{suffix}", self.picture)) if own else self
        )


def still_of(ruleset: AnyRuleset, view: AnyView, word: Word, title: str, picture: str = "") -> Still:
    if plan := ruleset.play.plan(view, None):
        table = PlanDrawing(plan, view.sides, word)
        return Still(table.view_box, table.picture(Picking()), "plan")
    scene = ruleset.scene(view)
    drawing = draw(scene, view.sides, word, title, picture)
    return Still(drawing.layout.view_box, drawing.picture(Highlight()), scene.board)
