"""The builder's trial game: what a draft's rewards would give two newcomers. Nothing of it is kept."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from fanion.engine import NOBODY, REFEREES, Answer, Field, Phrase, Seat, SeatId, seat_only, team_only
from fanion.engine.basics.previews import Share
from fanion.engine.core import turn as turns
from fanion.engine.core.dice import SeededDice
from fanion.engine.core.state import Public, State
from fanion.engine.new_campaign import MONDAY_NOON
from fanion.rulesets.homebrew.organiser.rule_changes import remember_names
from fanion.rulesets.homebrew.rules import counters, opening
from fanion.rulesets.homebrew.rules.games import reports, results
from fanion.rulesets.homebrew.rules.rewards.reckoning import Reckoning
from fanion.rulesets.homebrew.settings import Settings
from fanion.rulesets.homebrew.state import Drawer, Match, Round, Turn
from fanion.rulesets.homebrew.system.mistakes import mistakes
from fanion.rulesets.homebrew.text.journal import fixed_names

_FIRST, _SECOND = SeatId("p1"), SeatId("p2")


def fields(settings: Settings, answer: Answer) -> Iterator[Field]:
    answer["day"] = None
    for field in reports.fields(_fresh_campaign(_without_mistakes(settings), 0), _match(settings), answer):
        if field.name not in ("day", "round"):
            field.initial = {"result": "won", "score1": 45, "score2": 20}.get(field.name, field.initial)
            yield field


def shares(settings: Settings, report: Answer, seed: int) -> list[Share]:
    turn, match = _fresh_campaign(_without_mistakes(settings), seed), _match(settings)
    match.report = report | {"result": report["result"] or "won"}
    match.scores = [] if settings.scores == "none" else [report["score1"] or 0, report["score2"] or 0]
    return results.reckon(Reckoning.of(turn), match).shares((_FIRST, _SECOND))


def names(settings: Settings) -> dict[str, Phrase]:
    turn = _fresh_campaign(settings, 0)
    remember_names(turn)
    return fixed_names() | turn.world.vocabulary | {key: team.name for key, team in turn.teams.items()}


def _match(settings: Settings) -> Match:
    return Match(
        id="trial", place="", attackers=[_FIRST], defenders=[_SECOND], round=int(settings.rounds_are != "none")
    )


def _without_mistakes(settings: Settings) -> Settings:
    """Leaves out the rewards and tables that have a mistake. A counter that has one becomes a plain counter."""
    wrong = {tuple(mistake.path.split(".")[:2]) for mistake in mistakes(settings)}
    sound = copy(settings)
    sound.rewards = {key: each for key, each in settings.rewards.items() if ("rewards", key) not in wrong}
    sound.tables = {key: each for key, each in settings.tables.items() if ("tables", key) not in wrong}
    sound.counters = {
        key: replace(each, private=False, summed=False) if ("counters", key) in wrong else each
        for key, each in settings.counters.items()
    }
    sound.best_of = "" if ("best_of",) in wrong else settings.best_of
    return sound


def _fresh_campaign(settings: Settings, seed: int) -> Turn:
    seats = {_FIRST: Seat(1), _SECOND: Seat(2)}
    teams, world = opening.form_teams(settings, seats), opening.begin(settings, seats, seed)
    world.round = Round(_match(settings).round)
    drawers = {audience: Drawer() for audience in (*map(seat_only, seats), *map(team_only, teams), REFEREES, NOBODY)}
    state = State(Public(0, "", "UTC", MONDAY_NOON, seats, settings, world, teams=teams), drawers)
    turn = turns.Turn(state, SeededDice(str(seed)), turns.Outcome(turns.Command("open", MONDAY_NOON)))
    counters.open_books(turn)
    return turn
