"""Opens a new campaign in memory: its seats, its first world and its first entry."""

import secrets
from typing import Any
from zoneinfo import ZoneInfo

from fanion.engine.basics.messages import say
from fanion.engine.basics.previews import Refusal
from fanion.engine.basics.seats import NOBODY, REFEREES, Seat, SeatId, seat_only, team_only
from fanion.engine.core.dice import Dice, SeededDice
from fanion.engine.core.state import Public, State
from fanion.engine.core.turn import AnyTurn, Command, Outcome
from fanion.engine.game import Game
from fanion.engine.history.journal import Journal
from fanion.engine.history.past import Past
from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import load_settings
from fanion.engine.ruleset.upgrades import FORMAT

MONDAY_NOON = 1_767_614_400
"""5 January 2026, 12:00 UTC, when a campaign in memory starts unless it is told otherwise."""


def new_game(
    ruleset: str | AnyRuleset,
    players: int | None = None,
    *,
    seed: int | str | None = None,
    settings: dict[str, Any] | None = None,
    zone: str = "UTC",
    at: int = MONDAY_NOON,
    map_seed: int | None = None,
    dice: Dice | None = None,
    journal: bool = True,
    has_organiser: bool = True,
) -> Game:
    """Opens a campaign with seats "p1", "p2" and so on. The same `seed` gives the same map and dice."""
    rules = find_ruleset(ruleset) if isinstance(ruleset, str) else ruleset
    count = rules.usual_players if players is None else players
    if count not in rules.players and not (count == 0 and rules.play.waits_for_nobody):
        raise Refusal(say("This ruleset takes {low} to {high} players.", low=rules.players[0], high=rules.players[-1]))
    try:
        ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise Refusal(say("“{zone}” is not a time zone. Use a name such as Europe/Paris.", zone=zone)) from None
    seeded = SeededDice(secrets.token_hex(32) if seed is None else str(seed))
    chosen = load_settings(rules, settings or {})
    seats = {SeatId(f"p{n}"): Seat(side=n) for n in range(1, count + 1)}
    teams = rules.teams(chosen, seats)
    map_seed = int(seeded.derive("map")[:8], 16) if map_seed is None else map_seed
    world = rules.begin(chosen, seats, map_seed)
    audiences = [*map(seat_only, seats), *map(team_only, teams), REFEREES, NOBODY]
    organised = has_organiser and rules.play.has_organiser
    public = Public(
        FORMAT, rules.name, zone, at, seats, chosen, world, organised, teams=teams, version=rules.version.ruleset
    )
    state = State(public, {audience: rules.drawer() for audience in audiences})
    game = Game(rules, state, dice or seeded, Journal() if journal else None)
    game.past = Past() if journal else None

    def open_campaign(turn: AnyTurn) -> None:
        turn.tell("campaign.opened", players=count)
        turn.open()
        rules.prepare(turn, map_seed)

    game.run(Outcome(Command("open", at)), open_campaign)
    return game
