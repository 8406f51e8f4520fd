"""A Cybion event in memory, on the usual map, with loaded dice.

    table1 (6 / 3) -- table2 (4 / 2, capture)      table5 -- table6 -- table7 (8 / 4, annihilation) -- table8 (10 / 5)
       |                 |
    table3 (8 / 4) -- table4 (6 / 2, hold)         table13 (8 / 4, capture) -- table14

Red is p1 and p2, Blue is p3 and p4, Green is p5 and p6. The first of each is its captain, and they move in that
order. Capsules 1 to 70 are valid, and the pool gives them in order. A die that no test has loaded shows 1.
"""

from fanion import testing
from fanion.engine import REFEREES
from fanion.engine.core.turn import Command, Outcome, Turn
from fanion.engine.new_campaign import MONDAY_NOON
from fanion.rulesets.cybion import RULESET
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import SPACE, Depot
from fanion.testing import LoadedDice

RED, BLUE, GREEN = "alliance1", "alliance2", "alliance3"
MIDNIGHT = MONDAY_NOON - 12 * 3600
_HOLDERS = {"A": "attacker", "D": "defender", "C": "contested", "-": "nobody"}
_USUAL_DICE = {f"initiative/alliance{n}": 7 - n for n in range(1, 7)}


def moment(day, hour, minute=0):
    return MIDNIGHT + (((day - 1) * 24 + hour) * 60 + minute) * 60


def result(kp, held="", **rest):
    """The attacker's KP first. A letter for each objective: Attacker, Defender, Contested, or - for nobody."""
    objectives = {"ABCDEFGH"[n]: _HOLDERS[holder] for n, holder in enumerate(held)}
    return {"kp": {"attacker": kp[0], "defender": kp[1]}, "objectives": objectives, **rest}


class Table(testing.Table):
    def __init__(self, players=6, *, dice=(), journal=False, **settings):
        self.dice = LoadedDice({f"{end}$": faces for end, faces in (_USUAL_DICE | dict(dice)).items()})
        settings = {"alliances": 3} | settings
        super().__init__(
            RULESET, players, settings=settings, map_seed=1, dice=self.dice, journal=journal, at=moment(1, 8, 30)
        )

    # What can be seen

    @property
    def referees(self):
        return self.game.state.drawers[REFEREES]

    def zone(self, place):
        return self.world.zones[place]

    def cos(self, place):
        return self.zone(place).depot

    def place(self, seat):
        return self.world.armies[seat].place

    def pr(self, alliance):
        return self.world.alliances[alliance].pr

    def carried(self, seat):
        return self.referees.capsules.get(holders.army(seat), [])

    def stored(self, place):
        return self.referees.capsules.get(holders.depot(place), [])

    def known(self, who):
        """Whether each capsule that this viewer knows of is valid."""
        return {n: valid for drawer in self.game.view(who).drawers.values() for n, valid in drawer.valid.items()}

    def missions(self, who):
        return [mission for drawer in self.game.view(who).drawers.values() for mission in drawer.missions.values()]

    def scores(self):
        return {row.seat: row.score.size for row in self.game.standings()}

    # Arranging the world

    def stand(self, **places):
        for seat, place in places.items():
            self.world.armies[seat].place = place
        self.catch_up()

    def flag(self, alliance, *places):
        for place in places:
            self.zone(place).flag = alliance

    def stock(self, alliance, pr):
        self.world.alliances[alliance].pr = pr

    def beaten(self, *seats):
        for seat in seats:
            self.world.armies[seat].beaten = True

    def give(self, seat, *numbers):
        self._from_the_pool(numbers, holders.army(seat))

    def found(self, alliance, *places, ps=100, holding=()):
        """A COS under its own flag on each of these zones."""
        self.flag(alliance, *places)
        for place in places:
            self.zone(place).depot = Depot(alliance, ps)
        self._from_the_pool(holding, holders.depot(places[0]))
        self.catch_up()

    def _from_the_pool(self, numbers, holder):
        turn = Turn(self.game.state, self.dice, Outcome(Command("notice", self.game.now)))
        holders.move(turn, numbers, holders.POOL, holder)
        self.keep(turn.outcome)

    # Playing

    def open(self):
        """Starts day 1 and lands by the rules, then clears the map: no flag, and every army in space."""
        self.organise("start")
        for n, alliance in enumerate(self.world.initiative):
            self.organise(f"land/{alliance}", zone=f"table{20 - n}")
        for zone in self.world.zones.values():
            zone.flag = None
        self.stand(**dict.fromkeys(self.game.seats, SPACE))

    def move(self, seat, to):
        self.answer(seat, f"move/{seat}", to=to)

    def turn_of(self, alliance):
        """Opens a round if none is open, and hurries those who come before."""
        if not self.world.round.queue:
            self.organise("open")
        while self.world.round.queue[0] != alliance:
            self.organise("hurry")

    def play(self, **moves):
        """A round, or the rest of one, in which the others stay."""
        if not self.world.round.queue:
            self.organise("open")
        while self.world.round.queue:
            alliance = self.world.round.queue[0]
            for seat in [seat for seat in moves if self.game.view().team_of(seat) == alliance]:
                self.move(seat, moves.pop(seat))
            if self.world.round.queue[:1] == [alliance]:
                self.organise("hurry")
        assert not moves, f"{moves} had no turn"

    def attack(self, place, attacker="p1", defender="p3"):
        self.stand(**{defender: place, attacker: SPACE})
        self.play(**{attacker: place})

    def split(self, *sizes):
        """The defender piles up the COS's capsules in order."""
        piles = [letter for letter, size in zip("ABCDEFGH", sizes, strict=False) for _ in range(size)]
        numbers = map(str, self.stored(self.battle.place))
        self.answer(self.battle.defenders[0], "piles", piles=dict(zip(numbers, piles, strict=True)))

    def fight(self, kp, held="", on=None, **rest):
        """The attacker reports and the defender confirms."""
        attacker, defender = (self.zone(on).battle if on else self.battle).fighters
        self.answer(attacker, "report", **result(kp, held, **rest))
        self.answer(defender, "confirm")

    def retreat(self, seat, to=SPACE):
        self.answer(seat, f"retreat/{seat}", to=to)

    def next_day(self):
        self.organise("freeze")
        self.organise("close")
        self.wait_until(moment(2, 9))
        self.organise("start")

    def close_the_event(self):
        for step in ("freeze", "skip", "repaired", "close"):
            self.organise(step)

    def reveal(self):
        while not self.game.over:
            self.organise("reveal")
