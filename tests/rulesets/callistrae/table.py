"""A Callistrae campaign on a small plain map, with loaded dice.

The map runs from A1 to G7. Hexes of one column touch in a line (C3, C4, C5), and most stories happen around C4:

       C3
    B3    D3
       C4
    B4    D4
       C5

Unless a test loads them, the dice give the initiative to p1, then p2, p3 and p4, and every other die shows 1.
"""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from fanion import testing
from fanion.boards.hexes import HexMap, hex_at
from fanion.engine import Call
from fanion.rulesets.callistrae import RULESET
from fanion.rulesets.callistrae.settings import Role, Work
from fanion.rulesets.callistrae.state import Force, Kind, Phase, Player, Unit, World
from fanion.testing import LoadedDice

CORNERS = ["A1", "G1", "A7", "G7"]
AROUND_C4 = ["C3", "D3", "D4", "C5", "B4", "B3"]


def unit(name, role, points):
    return {"name": name, "role": role, "points": points}


ARMY = [unit("Captain", "hq", 100), unit("Rifles", "troops", 200), unit("Scouts", "troops", 200)]


def moment(text, zone="UTC"):
    return int(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp())


MONDAY_NOON = moment("2026-01-05 12:00")
WEDNESDAY = moment("2026-01-07 00:00")
FRIDAY = moment("2026-01-09 00:00")
TURN_ENDS = moment("2026-01-19 00:00")


class Table(testing.Table):
    def __init__(self, players, *, board=None, zone="UTC", at=MONDAY_NOON, **settings):
        board = board or HexMap({hex_at(c, r): "plain" for c in range(7) for r in range(7)}, starts=list(CORNERS))
        self.rules = replace(RULESET, begin=lambda _, seats, __: World(board, {seat: Player() for seat in seats}))
        self.dice = LoadedDice({f"/(initiative|landing)/(tie/)*p{n}": 6 - n for n in range(1, 6)})
        super().__init__(self.rules, players, settings=settings, zone=zone, at=at, dice=self.dice, journal=False)

    # What can be seen

    def fac(self, seat):
        """The FAC that this player landed with."""
        return self.world.forces[f"{seat}-c1"]

    def unit(self, seat, name):
        (found,) = [unit for force in self.world.forces_of(seat) for unit in force.units if unit.name == name]
        return found

    def ids(self, seat, *names):
        return [self.unit(seat, name).id for name in names]

    def out_of_action(self, seat):
        return [unit.name for force in self.world.forces_of(seat) for unit in force.units if not unit.fit]

    def pr(self, seat):
        return self.world.players[seat].pr

    def owner(self, place):
        return self.world.control.get(place)

    def sheet(self, who):
        """The battle sheet's lines, as this viewer gets them."""
        return [line for panel in self.rules.sheet(self.game.view(who), self.battle) for line in panel.lines]

    # Arranging the world

    def give(self, seat, *places):
        self.world.control.update(dict.fromkeys(places, seat))

    def build(self, place, *works):
        self.world.works[place] = [Work(work) for work in works]

    def stock(self, seat, pr):
        self.world.players[seat].pr = pr

    def ally(self, seat, other):
        self.world.accords.append((seat, other))

    def stand(self, seat, place):
        """Puts the player's first FAC there, after any force already present."""
        self.fac(seat).hex, self.fac(seat).arrival = place, len(self.world.forces_at(place)) + 1

    def add_force(self, seat, place, kind="FAC"):
        """A force of one 100-point unit, named after its kind and hex ("FAD C4"). Returns its id."""
        name, number = f"{seat}-{kind}-{place}", len(self.world.forces_of(seat)) + 1
        units = [Unit(f"{name}-u1", f"{kind} {place}", Role.TROOPS, 100)]
        arrival = len(self.world.forces_at(place)) + 1
        self.world.forces[name] = Force(name, seat, Kind(kind), number, place, units, int(kind == "FAC"), arrival)
        return name

    def add_unit(self, seat, name, role, points):
        self.fac(seat).units.append(Unit(f"{seat}-{name}", name, Role(role), points))

    def disable(self, seat, *names):
        """Puts these units out of action, or the whole first FAC."""
        for unit in [self.unit(seat, name) for name in names] or self.fac(seat).units:
            unit.fit = False

    # Playing

    def muster(self, *seats, units=ARMY, faction="Orks"):
        for seat in seats or self.game.seats:
            self.answer(seat, "muster", faction="other", other=faction, units=units)

    def land(self, starts):
        """Lands everyone by the rules, then shifts each FAC and its one hex to where the story needs them."""
        self.muster()
        while self.world.phase is Phase.LANDING:
            (seat,) = self.waiting_for()
            self.answer(seat, "land", hex=min(self.options(seat, "land", "hex")))
        self.world.control.clear()
        for seat, place in zip(self.game.seats, starts, strict=True):
            self.stand(seat, place)
            self.world.control.setdefault(place, seat)

    def roll(self, *seats):
        for seat in seats or self.waiting_for():
            self.answer(seat, "initiative")

    def begin_upkeep(self, first=None, **stocks):
        """Everyone rolls and the winner sets the order. `stocks` then replace what the harvest left: p1=5."""
        self.roll()
        winner = self.world.round.ranking[0]
        self.answer(winner, "first", first=first or winner)
        for seat, pr in stocks.items():
            self.stock(seat, pr)

    def close_upkeeps(self):
        """Those whose basket is still open spend nothing."""
        for seat in self.game.seats:
            if self.asked(seat, "upkeep"):
                self.answer(seat, "upkeep")

    def begin_moves(self, first=None, **stocks):
        self.begin_upkeep(first)
        self.close_upkeeps()
        for seat, pr in stocks.items():
            self.stock(seat, pr)

    def move(self, seat, to, /, on="", buy=False, **order):
        return self.answer(seat, "move", on, to=to, buy=buy, **order)

    def hold(self, seat, on=""):
        self.move(seat, self.decision(seat, "move", on).place, on)

    def end_moves(self):
        """Those still to move hold, spend nothing, and stand if intercepted."""
        if self.world.phase is Phase.UPKEEP:
            self.close_upkeeps()
        while self.world.phase is Phase.MOVEMENT:
            (seat,) = self.waiting_for()
            if self.asked(seat, "evade"):
                self.answer(seat, "evade", stance="stand")
            else:
                self.hold(seat)

    def quiet_turn(self):
        self.begin_moves()
        self.end_moves()

    def attack(self, place="C4", **order):
        """p1 opens the turn by attacking, and nobody else moves."""
        self.begin_moves()
        self.move("p1", place, **order)
        self.end_moves()

    def prepare(self, on=""):
        """All fit units are committed, and the first scenario is kept."""
        for kind in ("commit", "scenario"):
            for seat in self.game.seats:
                if self.asked(seat, kind, on):
                    self.answer(seat, kind, on)

    def fight(self, result, on="", **report):
        """The attacker reports the battle, and the defender confirms."""
        self.prepare(on)
        attacker, defender = next(d for d in self.game.waiting() if "/report/" in d.id and on in d.id).actors
        self.answer(attacker, "report", on, result=result, **report)
        self.answer(defender, "confirm", on)

    def must(self, who, kind):
        return self.decision(who, kind).call is Call.MUST
