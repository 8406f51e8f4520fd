"""The order slip: what a visitor must do and by when, or who is being waited for."""

from dataclasses import dataclass

from fanion.engine import Call, Decision, Preview, RealDice, SeatId
from fanion.engine.forms.reading import Form
from fanion.web.site.access import Visit

_NEVER = 2**62


@dataclass(frozen=True, slots=True)
class Slip:
    first: Decision | None
    one_tap: Preview | None
    """Set when the first decision has nothing to fill in, so that its button answers it."""
    real_dice: bool
    """That button rolls, and there is a form for real dice instead."""
    also: list[Decision]
    """The visitor's other duties, then what they are invited to do."""
    optional: list[Decision]
    awaited: list[SeatId]
    due: int | None
    over: bool

    @property
    def urgency(self) -> tuple[int, int]:
        """Sorts the most urgent first."""
        return 0 if self.first else 2 if self.over else 1, self.due or _NEVER


def slip_for(visit: Visit, battle: str | None = None) -> Slip:
    """On a battle's sheet, what is due there comes first."""
    mine, waiting = visit.decisions, visit.game.waiting()
    duties = [decision for decision in mine if decision.call in (Call.MUST, Call.SHOULD)]
    duties.sort(key=lambda decision: battle is not None and decision.battle != battle)
    first = duties[0] if duties else None
    team = None if visit.view.public.drafting else visit.status.awaited
    gone = {seat for seat, holder in visit.view.seats.items() if holder.retired}
    waiting = [decision for decision in waiting if not (team and decision.battle)]
    form = first.form(visit.view, {}) if first else None
    return Slip(
        first=first,
        one_tap=_one_tap(visit, form, first) if first and form else None,
        real_dice=bool(form and any(filled.field.shown for filled in form.fields)),
        also=duties[1:] + [decision for decision in mine if decision.call is Call.INVITED],
        optional=[d for d in mine if d.call in (Call.MAY, Call.TIMED) and d.shelf == "slip"],
        awaited=[SeatId(team)]
        if team
        else list(dict.fromkeys(actor for decision in waiting for actor in decision.actors if actor not in gone)),
        due=min((decision.due for decision in duties or waiting if decision.due), default=None),
        over=visit.game.over,
    )


def _one_tap(visit: Visit, form: Form, decision: Decision) -> Preview | None:
    """At a table or on a club night, rolls come so often that they take one tap too."""
    asked = [filled.field for filled in form.fields if filled.field.shown]
    only_dice = all(isinstance(field, RealDice) for field in asked)
    quick = visit.pages.guides_each_step or (visit.view.live and asked)
    plain = not asked and all(isinstance(filled.field, RealDice) for filled in form.fields)
    return (
        decision.check(visit.view, **form.answer) if (plain or (quick and only_dice)) and not decision.covered else None
    )
