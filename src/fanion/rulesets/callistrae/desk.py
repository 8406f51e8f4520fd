"""What Callistrae supplies for the organiser's desk."""

from collections.abc import Iterator

from fanion.engine import Desk, Ruling
from fanion.rulesets.callistrae import chapters, force_rulings, organiser, paper, roll_call, rulings
from fanion.rulesets.callistrae.state import Phase, View


def _rulings(view: View) -> Iterator[Ruling]:
    yield rulings.SetScores(id="ruling/scores")
    if view.world.phase not in (Phase.MUSTER, Phase.LANDING):
        yield from rulings.once_landed(view)
        yield from force_rulings.offered(view)
    if len(view.seats) < roll_call.MOST_PLAYERS:
        yield roll_call.Admit(id="ruling/admit")


DESK = Desk(
    rulings=_rulings,
    postpone=organiser.postpone,
    retirement=roll_call.retirement,
    retire=roll_call.retire,
    settings_remarks=chapters.length_remarks,
    paper=paper.PAPER,
)
