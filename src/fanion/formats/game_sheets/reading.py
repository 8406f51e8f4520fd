"""Reads all of a club's tables together: its players, and its games in the order in which they were played."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from fanion.engine import Message, Refusal, say
from fanion.engine.ruleset.desk import MOST_SHEET_GAMES
from fanion.formats.game_sheets import results
from fanion.formats.game_sheets.columns import Columns, Role, game_columns, player_columns
from fanion.formats.game_sheets.games import GameTable, Question, SheetGame, at, row_name
from fanion.formats.game_sheets.tables import MOST_TABLES
from fanion.formats.names import name_key
from fanion.formats.player_lists import is_total
from fanion.formats.sheets import Table

_ROLES = {
    Role.DAY: say("The day"),
    Role.FIRST: say("The first side"),
    Role.SECOND: say("The second side"),
    Role.WINNER: say("Who won"),
    Role.LOSER: say("Who lost"),
    Role.RESULT: say("Who won, or the first side’s result"),
    Role.SCORES: say("Both scores"),
    Role.FIRST_SCORE: say("The first side’s score"),
    Role.SECOND_SCORE: say("The second side’s score"),
    Role.WINNER_SCORE: say("The winner’s score"),
    Role.LOSER_SCORE: say("The loser’s score"),
    Role.FIRST_FACTION: say("The first side’s faction"),
    Role.SECOND_FACTION: say("The second side’s faction"),
    Role.NAME: say("The player’s name"),
    Role.LAST_NAME: say("The player’s name"),
    Role.TEAM: say("The player’s team"),
    Role.FACTION: say("The player’s faction"),
}


@dataclass(frozen=True, slots=True)
class ListedPlayer:
    where: Message
    name: str
    team: str
    faction: str


@dataclass(frozen=True, slots=True)
class Layout:
    """How a table was understood."""

    sheet: str
    has_games: bool
    columns: list[tuple[str, Message | None]]
    """Each heading as it is written, and what its column holds, or None if it is not used."""


@dataclass(slots=True)
class Reading:
    layouts: list[Layout] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    players: list[ListedPlayer] = field(default_factory=list)
    games: list[SheetGame] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    left_out: list[Message] = field(default_factory=list)
    """The rows that hold no game, each with the cause."""
    fault: Refusal | None = None
    """Why the reading stopped. What was understood up to there is kept, to be shown with it."""

    @property
    def is_complete(self) -> bool:
        return not self.fault and all(question.answer for question in self.questions)


def read_tables(tables: list[Table], today: date, answers: Mapping[str, str], known: Iterable[str] = ()) -> Reading:
    """Reads the tables. `answers` are to an earlier reading's questions, and `known` are the campaign's players."""
    reading = Reading(layouts=[_layout(table) for table in tables[:MOST_TABLES]])
    try:
        if len(tables) > MOST_TABLES:
            raise Refusal(say("This is over the limit of {n} sheets.", n=MOST_TABLES))
        reading.players = [each for table in tables if not game_columns(table.header) for each in _listed(table)]
        whole_names = {name_key(name) for name in (*known, *(player.name for player in reading.players))}
        for number, table in enumerate(tables):
            if columns := game_columns(table.header):
                own = {name: answers.get(f"{name}-{number}", "") for name in ("order", "d")}
                _add_games(reading, GameTable(table, columns, today, own), number, whole_names)
    except Refusal as refusal:
        reading.fault = refusal
    reading.games.sort(key=lambda game: game.day or today)
    reading.remarks = [remark for n, remark in enumerate(reading.remarks) if remark not in reading.remarks[:n]]
    reading.remarks += _remarks(reading.games)
    return reading


def _add_games(reading: Reading, table: GameTable, number: int, whole_names: set[str]) -> None:
    reading.questions += [replace(question, name=f"{question.name}-{number}") for question in table.questions]
    reading.remarks += table.remarks
    if reading.is_complete:
        reading.games += table.games(whole_names)
        reading.left_out += table.left_out
    if len(reading.games) > MOST_SHEET_GAMES:
        raise Refusal(say("A spreadsheet has at most {n} games.", n=MOST_SHEET_GAMES))


def _layout(table: Table) -> Layout:
    games = game_columns(table.header)
    columns: Columns = games or player_columns(table.header)
    roles = {column: _ROLES.get(role) for role, column in columns.items()}
    headings = [(heading, roles.get(column)) for column, heading in enumerate(table.written) if heading]
    return Layout(table.sheet, bool(games), headings)


def _listed(table: Table) -> Iterator[ListedPlayer]:
    columns = player_columns(table.header)
    for number, row in table.rows:
        cells = {role: row[column] for role, column in columns.items()}
        name = f"{cells[Role.NAME]} {cells.get(Role.LAST_NAME, '')}".strip()
        if name and not is_total(row):
            yield ListedPlayer(row_name(table, number), name, cells.get(Role.TEAM, ""), cells.get(Role.FACTION, ""))


def _remarks(games: list[SheetGame]) -> Iterator[Message]:
    if undated := sum(game.day is None for game in games):
        yield say("{n:# game has no day, and counts|# games have no day, and count} as played today.", n=undated)
    seen = set[str]()
    for game in games:
        if (same := repr((game.day, game.first, game.second, game.result, game.scores))) in seen and game.day:
            yield at(game.where, say("it is the same as an earlier game, and both count. There may be others."))
            break
        seen.add(same)
    upsets = [g for g in games if g.scores and results.from_scores(g.scores) == results.OPPOSITE[g.result] != "draw"]
    if upsets:
        text = say(
            "the winner has the lower score, in {n:# game|# games} in all. Scores are read with the first side’s "
            "first, and the result as it is written.",
            n=len(upsets),
        )
        yield at(upsets[0].where, text)
