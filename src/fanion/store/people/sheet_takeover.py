"""Takes a campaign over from a spreadsheet: gives each name a seat, tries the games on a copy, then writes them."""

import secrets
from collections import defaultdict
from dataclasses import dataclass, field

from fanion.engine import ORGANISER, Answer, Game, Message, Refusal, SeatId, Stage, Text, Viewer, say
from fanion.engine.core.dice import SeededDice
from fanion.engine.ruleset.desk import TAKE_OVER_SHEET
from fanion.formats.game_sheets.games import SheetGame, at
from fanion.formats.game_sheets.reading import ListedPlayer, Reading
from fanion.formats.names import look_alike, name_key
from fanion.store import clock, codes
from fanion.store.campaigns import journal, write_path
from fanion.store.campaigns.pending_write import add_seat
from fanion.store.models import Campaign, Note
from fanion.store.people import seat_holders

MOST_NAMES = 400
CHANGED = say("The campaign’s players have changed since this was shown. Check it again, then confirm.")
_NAME = Text("name", say("Name"), seat_holders.NAME.longest)
_FACTION = Text("faction", say("Faction"), 60)
_ORGANISER = Viewer(organiser=True)


@dataclass(slots=True)
class NewPlayer:
    name: str
    team: str | None = None
    faction: str = ""


@dataclass(frozen=True, slots=True)
class Twin:
    """A spelling that may be a slip for another."""

    name: str
    other: str
    merged: bool


@dataclass(slots=True)
class Plan:
    """What a spreadsheet would add to the campaign as it stands."""

    existing: dict[str, str]
    """The names of the campaign's seats, by seat."""
    newcomers: dict[str, NewPlayer] = field(default_factory=dict)
    """The new players, by the seat that each would get."""
    games: list[Answer] = field(default_factory=list)
    twins: list[Twin] = field(default_factory=list)
    already_there: int = 0
    """How many of the sheet's games the campaign seems to have."""

    @property
    def names(self) -> dict[str, str]:
        return self.existing | {seat: player.name for seat, player in self.newcomers.items()}

    @property
    def digest(self) -> str:
        """Returns a value that changes with anything that would be written."""
        return codes.hashed(repr((self.newcomers, self.games)))

    def answer(self, factions: dict[str, str]) -> Answer:
        players = [{"team": each.team, "faction": factions.get(seat, "")} for seat, each in self.newcomers.items()]
        return {"sheet": {"players": players, "games": self.games}}


def plan(campaign: Campaign, game: Game, reading: Reading, merged: list[str], *, again: bool) -> Plan:
    """Matches the sheet's names to seats, and leaves out the campaign's own games unless they are wanted `again`.

    `merged` lists the spellings that the organiser says are slips.
    """
    seating = _Seating(campaign, game, reading, merged)
    for player in reading.players:
        seating.add_listed(player)
    for played in reading.games:
        seating.add_game(played)
    planned, new = seating.plan, _new_games(campaign, game, seating.plan.games)
    planned.already_there = len(planned.games) - len(new)
    planned.games = planned.games if again else new
    return planned


def _new_games(campaign: Campaign, game: Game, games: list[Answer]) -> list[Answer]:
    """A game of the campaign stands for one row with its sides and winners: of the same day, or else with no day."""
    days: dict[object, list[str]] = defaultdict(list)
    for row in campaign.past_battles.all():
        battle = journal.past_battle(game, row)
        if battle.stage is Stage.SETTLED:
            days[_likeness(battle.seats_by_side, battle.winners)].append(battle.played_on)
    known = set()
    for n, each in sorted(enumerate(games), key=lambda pair: pair[1]["day"] is None):
        winners = {"won": each["first"], "lost": each["second"], "draw": []}[each["result"]]
        alike = days[_likeness([each["first"], each["second"]], winners)]
        if alike and each["day"] in (None, *alike):
            alike.remove(each["day"] or alike[0])
            known.add(n)
    return [each for n, each in enumerate(games) if n not in known]


def _likeness(sides: list[list[SeatId]], winners: list[SeatId]) -> object:
    return frozenset(map(frozenset, sides)), frozenset(winners)


def trial(game: Game, planned: Plan) -> tuple[Game, bool]:
    """Returns a copy of the game after the takeover, and whether that rolled dice, which are not the real ones."""
    dice = _StandInDice("stand-in")
    copy = Game.load(game.ruleset, game.save(), dice)
    copy.submit(ORGANISER, TAKE_OVER_SHEET, planned.answer({}), at=clock.now())
    return copy, dice.rolled


def was_taken(campaign: Campaign, key: str) -> bool:
    return write_path.submitted(campaign, _ORGANISER, key) is not None


def take_over(campaign: Campaign, planned: Plan, key: str) -> None:
    """Writes the plan, unless that idempotency key has been used. Each faction is stored as its own player's words."""
    notes = [
        Note(code=secrets.token_hex(12), campaign=campaign, author=seat, text=player.faction)
        for seat, player in planned.newcomers.items()
        if player.faction
    ]

    def add_seats() -> None:
        if dict(campaign.seats.values_list("code", "name")) != planned.existing:
            raise Refusal(CHANGED)
        Note.objects.bulk_create(notes)
        for seat, player in planned.newcomers.items():
            add_seat(campaign, seat, player.name)

    answer = planned.answer({note.author: note.code for note in notes})
    write_path.submit(campaign, _ORGANISER, TAKE_OVER_SHEET, answer, key=key, along=add_seats)


class _StandInDice(SeededDice):
    rolled = False

    def faces(self, seed: str, purpose: str, count: int, sides: int) -> list[int]:
        self.rolled = True
        return super().faces(seed, purpose, count, sides)


class _Seating:
    def __init__(self, campaign: Campaign, game: Game, reading: Reading, merged: list[str]) -> None:
        self.plan, self._merged = Plan(dict(campaign.seats.values_list("code", "name"))), merged
        self._seats: dict[str, list[str]] = {}
        for seat, name in self.plan.existing.items():
            if name:
                self._seats.setdefault(name_key(name), []).append(seat)
        wordings = [game.wording(language) for language in ("en", "fr")]
        self._teams = {name_key(word.name(team)): team for team in game.view().public.teams for word in wordings}
        self._team_names = [wordings[0].name(team) for team in game.view().public.teams]
        self._met: dict[str, set[str]] = {}
        """For each name's key, those that it has shared a game with, who must be other people."""
        for played in reading.games:
            keys = {name_key(name) for name in (*played.first, *played.second)}
            for key in keys:
                self._met.setdefault(key, set()).update(keys)

    def add_listed(self, listed: ListedPlayer) -> None:
        if player := self.plan.newcomers.get(self._seat(listed.name, listed.where)):
            player.faction = player.faction or _cleaned(_FACTION, listed.faction, listed.where)
            if listed.team and self._teams:
                if name_key(listed.team) not in self._teams:
                    text = say(
                        "“{value}” is not one of the campaign’s teams: {teams}.",
                        value=listed.team[:40],
                        teams=self._team_names,
                    )
                    raise Refusal(at(listed.where, text))
                player.team = player.team or self._teams[name_key(listed.team)]

    def add_game(self, played: SheetGame) -> None:
        first, second = ([self._seat(name, played.where) for name in side] for side in (played.first, played.second))
        if len({*first, *second}) < len(first) + len(second):
            raise Refusal(at(played.where, say("the same player is in this game twice.")))
        for name, faction in played.factions.items():
            if player := self.plan.newcomers.get(self._seat(name, played.where)):
                player.faction = player.faction or _cleaned(_FACTION, faction, played.where)
        day = played.day.isoformat() if played.day else None
        self.plan.games.append(
            {"day": day, "first": first, "second": second, "result": played.result, "scores": played.scores}
        )

    def _seat(self, name: str, where: Message) -> str:
        key = name_key(name)
        if key not in self._seats:
            if len(self._seats) >= MOST_NAMES:
                raise Refusal(say("This file is over the limit of {n} names.", n=MOST_NAMES))
            self._seats[key] = [self._seat_for_new_spelling(_cleaned(_NAME, name, where))]
        seats = self._seats[key]
        exact = [seat for seat in seats if self.plan.existing.get(seat, "").casefold() == name.casefold()]
        if len(seats) > 1 and not exact:
            text = say("“{value}” may be any of {who:seat}. Spell it as they do.", value=name, who=seats)
            raise Refusal(at(where, text))
        return (exact or seats)[0]

    def _seat_for_new_spelling(self, name: str) -> str:
        met = self._met.get(name_key(name), set())
        others = {other: seat for seat, other in self.plan.names.items() if other and name_key(other) not in met}
        if other := look_alike(name, others):
            self.plan.twins.append(Twin(name, other, name in self._merged))
            if name in self._merged:
                return others[other]
        seat = f"p{len(self.plan.existing) + len(self.plan.newcomers) + 1}"
        self.plan.newcomers[seat] = NewPlayer(name)
        return seat


def _cleaned(spec: Text, text: str, where: Message) -> str:
    try:
        return spec.clean(text)
    except Refusal as refusal:
        raise Refusal(at(where, refusal.message)) from None
