"""HOM-4 and 5: when rounds end, and which round a day belongs to."""

from datetime import date, timedelta

from fanion.engine.basics.calendar import local_day, midnight
from fanion.rulesets.homebrew.settings import RoundRules
from fanion.rulesets.homebrew.state import Round, View


def today(view: View) -> date:
    return local_day(view.present, view.public.zone)


def end_of(view: View, day: str) -> int | None:
    """Returns the moment at which that day is over, or None for no day."""
    return midnight(date.fromisoformat(day) + timedelta(days=1), view.public.zone) if day else None


def last_day_before(view: View, due: int) -> str:
    return local_day(due - 1, view.public.zone).isoformat()


def round_due(view: View) -> int | None:
    """Returns when the present round ends under today's rules, or None if it is ended by hand."""
    round = view.world.round
    last = last_day(view.settings.round_rules(round.number), round) if round.number else None
    return end_of(view, last.isoformat()) if last else None


def last_day(rules: RoundRules, round: Round) -> date | None:
    if rules.ends:
        return date.fromisoformat(rules.ends)
    return date.fromisoformat(round.began) + timedelta(days=rules.days - 1) if rules.days else None


def rounds_on(view: View, day: str) -> list[int]:
    """Lists the rounds that a game played on that day may belong to. There are several if one was ended during it."""
    found = []
    for number, past in enumerate(view.world.past_rounds, 1):
        if past.last_day >= day:
            found.append(number)
            if past.last_day > day or not past.ended_by_hand:
                return found
    return [*found, view.world.round.number]


def week_of(view: View) -> int:
    """Returns which week of the campaign it is. Weeks begin on Mondays."""
    first = date.fromisoformat(view.world.first_day)
    return ((today(view) - first).days + first.weekday()) // 7 + 1
