"""A game's sheet: what its players bring to the table, and what its report says."""

from collections.abc import Iterator

from fanion.engine import Battle, Line, Panel, say, verbatim
from fanion.rulesets.homebrew.rules.games import reports
from fanion.rulesets.homebrew.state import Match, View
from fanion.rulesets.homebrew.text.journal import round_name


def battles(view: View) -> list[Battle]:
    return list(view.world.matches.values())


def sheet(view: View, match: Match) -> list[Panel]:
    table = [Line(say("It counts for {round}.", round=round_name(view.settings, match.round)))] if match.round else []
    table += reports.stakes(view, match)
    panels = [Panel(say("At the table"), table)] if table else []
    return [*panels, Panel(say("The report"), list(_report(view, match)))] if match.report else panels


def _report(view: View, match: Match) -> Iterator[Line]:
    yield Line(match.headline)
    if match.day:
        yield Line(say("Played on"), say("{day:day}", day=match.day))
    if size := match.report.get("size"):
        yield Line(say("The size of the game"), say("{n} points", n=size))
    for key, question in view.settings.questions.items():
        for seat in match.seats:
            if given := match.report.get(f"{key}-{seat}"):
                label = say("{what}: {who:seat}", what=question.name, who=seat)
                yield Line(label, say("yes") if given is True else verbatim(given))
