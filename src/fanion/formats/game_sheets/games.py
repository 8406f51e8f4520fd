"""Reads a table of games. What the whole column leaves in doubt becomes a question, and is never guessed."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

from fanion.engine import Message, Option, Refusal, say
from fanion.formats.game_sheets import days, results
from fanion.formats.game_sheets.columns import Columns, Role
from fanion.formats.game_sheets.results import Result
from fanion.formats.names import name_key
from fanion.formats.player_lists import is_total
from fanion.formats.sheets import Table, has_words

_PARTNERS = re.compile(r" ?[&+/] ?| et | and ", re.IGNORECASE)
_GUESTS = {"guest", "invite", "invitee"}
_NOBODY = {"bye", "exempt", "exempte"}
_BLANKS = {"", "-", "–", "—", "?", "n/a", "#n/a", "tbd"}
_LONGEST_SIDE = 400
_PAIRED_SCORES = ((Role.FIRST_SCORE, Role.SECOND_SCORE), (Role.WINNER_SCORE, Role.LOSER_SCORE))
_Cells = dict[Role, str]


@dataclass(slots=True)
class SheetGame:
    where: Message
    day: date | None
    first: list[str]
    second: list[str]
    """It is empty for a guest."""
    result: Result
    scores: list[int]
    factions: dict[str, str] = field(default_factory=dict)
    """What its players brought, by name."""


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    text: Message
    options: list[Option]
    answer: str | None
    """What the organiser picked or, failing that, what the rest of the column shows."""


def row_name(table: Table, number: int) -> Message:
    if table.sheet:
        return say("{sheet}, row {n}", sheet=table.sheet[:40], n=number)
    return say("Row {n}", n=number)


def at(where: Message, cause: Message) -> Message:
    return say("{where}: {cause}", where=where, cause=cause)


class GameTable:
    """One table of games. Once its `questions` have answers, `games` reads the rows."""

    def __init__(self, table: Table, columns: Columns, today: date, answers: Mapping[str, str]) -> None:
        self._table, self._columns, self._today = table, columns, today
        self._rows = {
            n: {role: "" if row[c].casefold() in _BLANKS else row[c] for role, c in columns.items()}
            for n, row in table.rows
            if not (is_total(row) and not (row[columns[self._sides[0]]] and row[columns[self._sides[1]]]))
        }
        self.questions: list[Question] = []
        self.remarks: list[Message] = []
        self.left_out: list[Message] = []
        self._days = dict(self._read_days())
        self._order = self._order_of_days(answers.get("order"))
        self._letter_d = self._meaning_of_d(answers.get("d"))
        pairs = [results.split_scores(cell)[1] for cell in self._column(Role.RESULT)]
        self._has_margins = any(score > 1 for pair in pairs for score in pair)
        """False if the results are only 1-0 and 0-1, which say who won and are no scores."""

    def games(self, whole_names: Collection[str]) -> Iterator[SheetGame]:
        """Yields the games that have a result. `whole_names` are the keys of names that must not be split in two."""
        for number, cells in self._rows.items():
            where = row_name(self._table, number)
            with self._in_row(number):
                if not self._has_two_sides(cells):
                    self.left_out.append(at(where, say("it does not name two sides.")))
                elif game := self._game(where, number, cells, whole_names):
                    yield game
                else:
                    self.left_out.append(at(where, say("it has no result yet.")))

    @property
    def _sides(self) -> tuple[Role, Role]:
        return (Role.FIRST, Role.SECOND) if Role.FIRST in self._columns else (Role.WINNER, Role.LOSER)

    def _has_two_sides(self, cells: _Cells) -> bool:
        return all(cells[role] and name_key(cells[role]) not in _NOBODY for role in self._sides)

    def _column(self, role: Role) -> list[str]:
        return [cells[role] for cells in self._rows.values() if cells.get(role) and self._has_two_sides(cells)]

    @contextmanager
    def _in_row(self, number: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(at(row_name(self._table, number), refusal.message)) from None

    def _read_days(self) -> Iterator[tuple[int, dict[days.Order, date]]]:
        for number, cells in self._rows.items():
            if cells.get(Role.DAY) and self._has_two_sides(cells):
                with self._in_row(number):
                    yield number, days.readings(cells[Role.DAY], self._today)
        if any(map(days.lacks_year, self._column(Role.DAY))):
            self.remarks.append(say("A day with no year is taken to be within the last twelve months."))

    def _order_of_days(self, answer: str | None) -> days.Order:
        settled = {order: n for n, found in reversed(self._days.items()) if len(found) == 1 for order in found}
        if len(settled) == 2:
            day, month = (self._rows[settled[order]][Role.DAY] for order in ("day", "month"))
            text = say(
                "“{one}” has its day first, but “{other}” in row {n} has its month first. Write them all one way.",
                one=day,
                other=month,
                n=settled["month"],
            )
            raise Refusal(at(row_name(self._table, settled["day"]), text))
        if settled:
            [order] = settled
            day_first = say("Dates are read with the day first.")
            self.remarks.append(day_first if order == "day" else say("Dates are read with the month first."))
            return order
        if number := next((n for n, found in self._days.items() if found["day"] != found["month"]), None):
            options = [Option(order, say("{on:day}", on=day.isoformat())) for order, day in self._days[number].items()]
            text = say("which day is “{value}”?", value=self._rows[number][Role.DAY])
            picked = answer if answer in ("day", "month") else None
            self.questions.append(Question("order", at(row_name(self._table, number), text), options, picked))
        return "month" if answer == "month" else "day"

    def _meaning_of_d(self, answer: str | None) -> results.LetterD:
        cells = self._column(Role.RESULT)
        meaning = answer if answer in ("draw", "lost") else results.letter_d(cells)
        if any(map(results.is_letter_d, cells)):
            options = [Option("draw", say("A draw")), Option("lost", say("A defeat of the first side"))]
            self.questions.append(Question("d", say("What does the result “D” mean?"), options, meaning))
        return "lost" if meaning == "lost" else "draw"

    def _game(self, where: Message, number: int, cells: _Cells, whole_names: Collection[str]) -> SheetGame | None:
        if cells.get(Role.FURTHER_PLAYER):
            raise Refusal(say("it has more than two columns of players. Write each side in one cell, like “Ada & Bo”."))
        first, second = (_players(cells[role], whole_names) for role in self._sides)
        result, scores = self._outcome(cells, [cells[self._sides[0]], *first], [cells[self._sides[1]], *second])
        if result is None:
            return None
        day = self._days[number][self._order] if number in self._days else None
        if day and day > self._today:
            raise Refusal(say("“{value}” is in the future, and the game has a result.", value=cells[Role.DAY][:60]))
        brought = zip((first, second), (Role.FIRST_FACTION, Role.SECOND_FACTION), strict=True)
        factions = {side[0]: cells[role] for side, role in brought if len(side) == 1 and cells.get(role)}
        if not first and not second:
            raise Refusal(say("both sides are guests."))
        if not first:
            return SheetGame(where, day, second, first, results.OPPOSITE[result], scores[::-1], factions)
        return SheetGame(where, day, first, second, result, scores, factions)

    def _outcome(self, cells: _Cells, first: list[str], second: list[str]) -> tuple[Result | None, list[int]]:
        """Returns the first side's result and the scores. A result that is written out prevails over the scores."""
        stated, scores, names_winner = set[Result](), list[int](), Role.FIRST in self._columns
        for role in (Role.RESULT, Role.SCORES, *((Role.WINNER, Role.LOSER) if names_winner else ())):
            results.require_undamaged(cell := cells.get(role, ""))
            rest, pair = (cell, []) if results.from_name(cell, first, second) else results.split_scores(cell)
            if pair and role is Role.RESULT and not self._has_margins and not rest:
                stated.add(results.from_scores(pair))
            elif pair:
                scores = pair
            if rest and (has_words(rest) or not pair):
                stated.add(self._stated(role, rest, first, second))
        if len(stated) > 1:
            raise Refusal(say("its columns disagree on who won."))
        result = next(iter(stated), None)
        for roles in _PAIRED_SCORES:
            if any(written := [cells.get(role, "") for role in roles]):
                if not all(written):
                    raise Refusal(say("it gives the score of only one side."))
                scores = [results.score(cell) for cell in written]
                if roles[0] is Role.WINNER_SCORE and names_winner:
                    if result is None and scores[0] != scores[1]:
                        raise Refusal(say("it does not say who won."))
                    scores = scores[::-1] if result == "lost" else scores
        if not names_winner:
            if result == "lost":
                raise Refusal(say("its columns disagree on who won."))
            return result or ("draw" if scores and scores[0] == scores[1] else "won"), scores
        return result or (results.from_scores(scores) if scores else None), scores

    def _stated(self, role: Role, text: str, first: list[str], second: list[str]) -> Result:
        word, named = results.from_word(text), results.from_name(text, first, second)
        if role is Role.RESULT:
            word = self._letter_d if results.is_letter_d(text) else word
            if word and named and word != named:
                raise Refusal(say("“{value}” is both a result and a player. Head that column “Winner”.", value=text))
            if found := word or named or results.from_position(text):
                return found
            cause = say("“{value}” is not a result. Write the winner’s name, Win, Draw, Loss or the score.", value=text)
        elif role is Role.SCORES:
            if word == "draw":
                return word
            cause = say("“{value}” is not a pair of scores like 45-20.", value=text)
        else:
            if found := named or ("draw" if word == "draw" else results.from_position(text)):
                return results.OPPOSITE[found] if role is Role.LOSER else found
            cause = say("“{value}” is neither of the game’s two sides. For a draw, write “Draw”.", value=text)
        raise Refusal(cause)


def _players(cell: str, whole_names: Collection[str]) -> list[str]:
    key = name_key(cell)
    if key in whole_names:
        return [cell]
    if key in _GUESTS:
        return []
    return [name for name in _PARTNERS.split(cell[:_LONGEST_SIDE]) if name] or [cell]
