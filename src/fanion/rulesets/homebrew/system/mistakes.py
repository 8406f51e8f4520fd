"""Finds what cannot be played in a club's system, and says so at the word that is wrong."""

import re
from collections import Counter as Tally
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from fanion.engine import Message, Refusal, say, verbatim
from fanion.engine.display.sentences import Edit, Mistake
from fanion.rulesets.homebrew.settings import (
    RECORD_FIGURES,
    ArmyPoints,
    Condition,
    Effect,
    Give,
    Settings,
    Table,
    Tag,
    TakeStake,
    UseTable,
)
from fanion.rulesets.homebrew.system.amounts import likely_meant, read_amount
from fanion.rulesets.homebrew.system.chains import runaway_chains
from fanion.rulesets.homebrew.system.uses import ON_A_COUNTER, Source, counter_read_by, sources

Mistakes = Iterator[Mistake]
_NOT_A_TEAM = re.compile("p[0-9]+|organiser|campaign|guest|draw")
_NO_GAME = say("This needs a game, and it does not run for one.")
_NO_SCORES = say("This needs scores, which reports do not ask for. Turn them on under Games.")
_NO_SIZE = say("This needs the size of the game. Give an army size under Rounds, or ask for it under Games.")
_NO_ROUNDS = say("This needs rounds, and the campaign has none.")
_NO_TEAMS = say("This needs teams, and the campaign has none.")


def mistakes(settings: Settings) -> list[Mistake]:
    found = [*_sides(settings), *_rounds(settings), *_games(settings), *_counters(settings), *_triggers(settings)]
    for source in sources(settings):
        for n, condition in enumerate(source.conditions):
            found += _condition(settings, source, f"{source.path}.conditions.{n}", condition)
        for path, effect in source.walk():
            found += _effect(settings, source, path, effect)
    for key, table in settings.tables.items():
        found += _coverage(f"tables.{key}", table)
    return [*found, *_shop(settings), *_standings(settings), *runaway_chains(settings)]


def _exists(known: Mapping[str, Any], key: str, path: str, where: Message) -> Mistakes:
    if key not in known:
        text = say("“{value}” is not among: {choices}.", value=key[:40], choices=", ".join(known) or say("none"))
        yield Mistake(path, text if key else say("Choose one."), where, dangling=True)


def _readable(settings: Settings, key: str, path: str, where: Message, *, of_players: bool = False) -> Mistakes:
    """Checks a counter whose figure shows in what it decides."""
    yield from _exists(settings.counters, key, path, where)
    if counter := settings.counters.get(key):
        if counter.private:
            yield Mistake(path, say("“{name}” is private, and this would give it away.", name=counter.name), where)
        elif of_players and counter.holder != "player":
            yield Mistake(path, say("This needs a counter that each player has."), where)


def _amount(written: str, path: str, where: Message) -> Mistakes:
    try:
        read_amount(written)
    except Refusal as refusal:
        fixes = tuple(Edit(verbatim(guess), {path: guess}) for guess in likely_meant(written))
        yield Mistake(path, refusal.message, where, fixes)


def _day(written: str, path: str, where: Message) -> Mistakes:
    try:
        if written and not (2000 <= date.fromisoformat(written).year < 2200 and len(written) == 10):
            raise ValueError(written)
    except ValueError:
        yield Mistake(path, say("“{value}” is not a date such as 2026-03-22.", value=written), where)


def _sides(settings: Settings) -> Mistakes:
    where, colours = say("Teams"), Tally(team.colour for team in settings.teams.values())
    for key, team in settings.teams.items():
        if len(settings.teams) == 1:
            yield Mistake(f"teams.{key}", say("Add a second team, or remove this one."), where)
        elif _NOT_A_TEAM.fullmatch(key):
            yield Mistake(f"teams.{key}", say("The id “{value}” is taken. Use another.", value=key), where)
        elif colours[team.colour] > 1:
            yield Mistake(f"teams.{key}.colour", say("Two teams have these colours."), where)


def _rounds(settings: Settings) -> Mistakes:
    where, listed = say("Rounds"), settings.rounds_are == "listed"
    if listed and not settings.rounds:
        yield Mistake("rounds_are", say("Add a first round."), where)
    in_use = {f"rounds.{key}": each for key, each in settings.rounds.items()} if listed else {"usual": settings.usual}
    last_day = ""
    for path, rules in in_use.items():
        yield from (wrong := list(_day(rules.ends, f"{path}.ends", where)))
        if rules.ends and not wrong and rules.ends <= last_day:
            yield Mistake(f"{path}.ends", say("A round ends after the one before it."), where)
        last_day = max(last_day, "" if wrong else rules.ends)
        if rules.scenario_table:
            yield from _exists(settings.tables, rules.scenario_table, f"{path}.scenario_table", where)
    if settings.rounds_are == "regular" and settings.usual.ends:
        yield Mistake("usual.ends", say("Regular rounds last so many days. For dates, list the rounds."), where)
    if settings.best_of:
        yield from _readable(settings, settings.best_of, "best_of", where, of_players=True)


def _games(settings: Settings) -> Mistakes:
    where = say("Games")
    if settings.pairing != "none" and settings.rounds_are == "none":
        yield Mistake("pairing", _NO_ROUNDS, where)
    if settings.opponents == "other_teams" and not settings.teams:
        yield Mistake("opponents", _NO_TEAMS, where)
    if settings.challenges and settings.stake_counter:
        yield from _readable(settings, settings.stake_counter, "stake_counter", where, of_players=True)
    if settings.catch_up:
        yield from _readable(settings, settings.catch_up.counter, "catch_up.counter", say("Catch-up"))


def _counters(settings: Settings) -> Mistakes:
    taken: set[tuple[str, str]] = set()
    for key, counter in settings.counters.items():
        path, where = f"counters.{key}", say("The counter “{name}”", name=counter.name)
        names = {(language, name.casefold()) for language, name in counter.name.items()}
        if names & taken:
            yield Mistake(f"{path}.name", say("Another counter has this name."), where)
        taken |= names
        if key in RECORD_FIGURES:
            yield Mistake(path, say("The id “{value}” is taken. Use another.", value=key), where)
        if (counter.holder == "team" or counter.summed) and not settings.teams:
            yield Mistake(f"{path}.holder", _NO_TEAMS, where)
        if counter.summed and counter.holder != "player":
            yield Mistake(f"{path}.holder", say("This needs a counter that each player has."), where)
        if counter.private and (counter.summed or counter.holder == "campaign"):
            yield Mistake(f"{path}.private", say("A sum, or the campaign’s counter, cannot be private."), where)
        least, most = (counter.start if bound is None else bound for bound in (counter.least, counter.most))
        if not least <= counter.start <= most:
            yield Mistake(f"{path}.start", say("It must start between its least and its most."), where)
        if counter.resets and settings.rounds_are == "none":
            yield Mistake(f"{path}.resets", _NO_ROUNDS, where)
        thresholds = Tally(level.at for level in counter.levels.values())
        for name, level in counter.levels.items():
            if thresholds[level.at] > 1:
                yield Mistake(f"{path}.levels.{name}.at", say("Two levels begin at {n}.", n=level.at), where)


def _triggers(settings: Settings) -> Mistakes:
    for key, reward in settings.rewards.items():
        path, where = f"rewards.{key}.when", say("The reward “{name}”", name=reward.name)
        if reward.when == "answers":
            yield from _exists(settings.questions, reward.question, path, where)
        elif reward.when == "level":
            yield from _readable(settings, reward.counter, path, where)
            if (counter := settings.counters.get(reward.counter)) and (reward.level or not counter.levels):
                yield from _exists(counter.levels, reward.level, path, where)
        elif reward.when.startswith("round") and settings.rounds_are == "none":
            yield Mistake(path, _NO_ROUNDS, where)
        elif reward.when.startswith("round") and reward.each_team and not settings.teams:
            yield Mistake(f"rewards.{key}.each_team", _NO_TEAMS, where)


def _of_a_game(settings: Settings, source: Source, path: str, needs: str) -> Mistakes:
    """Checks something that reads the game: its "score", "margin" or "size", or anything else about it."""
    sized = settings.asks_size or any(settings.army_size(n) for n in range(settings.last_round + 2))
    if not source.in_game:
        yield Mistake(path, _NO_GAME, source.where)
    elif needs in ("score", "margin") and settings.scores == "none":
        yield Mistake(path, _NO_SCORES, source.where)
    elif needs == "size" and not sized:
        yield Mistake(path, _NO_SIZE, source.where)


def _condition(settings: Settings, source: Source, path: str, condition: Condition) -> Mistakes:
    if condition.test in ("margin", "size", "first", "behind"):
        yield from _of_a_game(settings, source, f"{path}.test", condition.test)
    if condition.test in ON_A_COUNTER:
        yield from _readable(settings, condition.counter, f"{path}.counter", source.where)
    if condition.test == "round" and settings.rounds_are == "none":
        yield Mistake(f"{path}.test", _NO_ROUNDS, source.where)
    if condition.test == "tag" and not condition.tag.strip():
        yield Mistake(f"{path}.tag", say("Write something here."), source.where)


def _effect(settings: Settings, source: Source, path: str, effect: Effect) -> Mistakes:
    if isinstance(effect, Give | ArmyPoints):
        yield from _amount(effect.amount, f"{path}.amount", source.where)
    if isinstance(effect, Give | Tag) and effect.to == "opponent":
        yield from _of_a_game(settings, source, f"{path}.to", "opponent")
    match effect:
        case Give():
            yield from _exists(settings.counters, effect.counter, f"{path}.counter", source.where)
            yield from _for_each(settings, source, f"{path}.each", effect) if effect.each else ()
        case UseTable():
            yield from _exists(settings.tables, effect.table, f"{path}.table", source.where)
        case Tag() if not effect.tag.strip():
            yield Mistake(f"{path}.tag", say("Write something here."), source.where)
        case TakeStake():
            yield from _of_a_game(settings, source, f"{path}.do", "stake")


def _for_each(settings: Settings, source: Source, path: str, effect: Give) -> Mistakes:
    kind, _, key = effect.each.partition(":")
    kinds = dict.fromkeys(["score", "margin", "size", "tags", "question", "counter", "gap"])
    yield from _exists(kinds, kind, path, source.where)
    if kind in ("score", "margin", "size", "question", "gap"):
        yield from _of_a_game(settings, source, path, kind)
    if kind == "question":
        yield from _exists(settings.questions, key, path, source.where)
    if (counter := counter_read_by(effect)) is not None:
        yield from _readable(settings, counter, path, source.where)


def _coverage(path: str, table: Table) -> Mistakes:
    """HOM-17: the rows cover every result once."""
    where = say("The table “{name}”", name=table.name)
    if wrong := list(_amount(table.dice, f"{path}.dice", where)):
        yield from wrong
        return
    dice = read_amount(table.dice)
    if not dice.count:
        fix = Edit(verbatim("D6"), {f"{path}.dice": "D6"})
        yield Mistake(f"{path}.dice", say("A table is rolled on dice, such as D6, 2D6 or D66."), where, (fix,))
        return
    uncovered = dict.fromkeys(results := dice.results())
    for n, row in enumerate(table.rows):
        own = [result for result in results if row.low <= result <= row.high]
        if not own:
            yield Mistake(f"{path}.rows.{n}.low", say("{dice} never gives this result.", dice=str(dice)), where)
        elif twice := [result for result in own if result not in uncovered]:
            yield Mistake(f"{path}.rows.{n}.low", say("An earlier row already has {n}.", n=twice[0]), where)
        for result in own:
            uncovered.pop(result, None)
    if uncovered:
        missing = [*map(str, uncovered)][:6] + (["…"] if len(uncovered) > 6 else [])
        yield Mistake(f"{path}.dice", say("No row has these results: {results}.", results=", ".join(missing)), where)


def _shop(settings: Settings) -> Mistakes:
    for key, item in settings.shop.items():
        if item.price and not item.claim:
            where = say("The item “{name}”", name=item.name)
            yield from _exists(settings.counters, item.counter, f"shop.{key}.counter", where)


def _standings(settings: Settings) -> Mistakes:
    where = say("Standings")
    figures = {f"ranking.{n}": (figure, where) for n, figure in enumerate(settings.ranking)}
    for key, title in settings.titles.items():
        figures[f"titles.{key}.figure"] = title.figure, say("The title “{name}”", name=title.name)
    if settings.target_figure:
        figures["target_figure"] = settings.target_figure, say("The end")
    for path, (figure, user) in figures.items():
        if figure not in RECORD_FIGURES:
            yield from _readable(settings, figure, path, user)
        counter = settings.counters.get(figure)
        if counter and counter.holder == "campaign" and path != "target_figure":
            yield Mistake(path, say("The campaign’s counter is the same for everyone, so it ranks nobody."), user)
    if (counter := settings.counters.get(settings.target_figure)) and counter.start >= settings.target:
        yield Mistake("target", say("It starts at {n}, so the target must be higher.", n=counter.start), say("The end"))
    yield from _day(settings.ends, "ends", say("The end"))
