"""Finds the tables of games and of players in a file, or in pasted cells."""

from dataclasses import replace

from fanion.engine import Message, Refusal, say
from fanion.formats import sheets, uploads
from fanion.formats.game_sheets.columns import game_columns, player_columns
from fanion.formats.sheets import Table

MOST_TABLES = 60


def find_tables(data: bytes, source: str, warnings: list[Message]) -> list[Table]:
    """Returns a table for each sheet that has one. `source` names the table of a file that has no sheets."""
    uploads.check_size(len(data))
    if sheets.is_workbook(data):
        grids = sheets.workbook_grids(data)
        games = sheets.in_grids(grids, _heads_games)
        others = {name: grid for name, grid in grids.items() if name not in {table.sheet for table in games}}
        found = [*games, *sheets.in_grids(others, _heads_players)]
        if skipped := [name[:40] for name in others if name not in {table.sheet for table in found}]:
            warnings.append(say("No games or players were found on: {sheets}.", sheets=skipped[:MOST_TABLES]))
    else:
        text = uploads.decode(data, warnings)
        table = sheets.in_text(text, _heads_games) or sheets.in_text(text, _heads_players)
        found = [replace(table, sheet=source)] if table else []
    if not found:
        raise Refusal(
            say(
                "No row of headings was found. Above the games, write for example “Date”, “Player 1”, “Player 2” "
                "and “Result” or “Score”. Above a list of players, write “Player”."
            )
        )
    return found


def _heads_games(header: list[str]) -> bool:
    return bool(game_columns(header))


def _heads_players(header: list[str]) -> bool:
    return bool(player_columns(header))
