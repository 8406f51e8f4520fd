"""What AMJH supplies for the organiser's desk."""

from collections.abc import Iterator

from fanion.engine import Desk, Ruling
from fanion.rulesets.amjh import army_rulings, organiser, paper, roll_call, rulings
from fanion.rulesets.amjh.state import Phase, View


def _rulings(view: View) -> Iterator[Ruling]:
    yield rulings.SetScore()
    yield rulings.SetBases()
    if view.world.phase in (Phase.VERDICT, Phase.ENDED):
        return
    yield rulings.SetStock()
    yield rulings.SetObjective()
    if view.world.turn:
        yield rulings.SetMoves()
        yield from army_rulings.offered(view)
    yield from roll_call.admission(view)


DESK = Desk(
    rulings=_rulings,
    retirement=roll_call.retirement,
    retire=roll_call.retire,
    settings_remarks=organiser.length_remarks,
    paper=paper.PAPER,
)
