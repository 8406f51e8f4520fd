"""A Cybion event in memory, on the usual map, with loaded dice.

    table1 (6 / 3) -- table2 (4 / 2, capture)      table5 -- table6 -- table7 (8 / 4, annihilation) -- table8 (10 / 5)
       |                 |
    table3 (8 / 4) -- table4 (6 / 2, hold)         table13 (8 / 4, capture) -- table14

Red is p1 and p2, Blue is p3 and p4, Green is p5 and p6. The first of each is its captain, and they move in that
order. Capsules 1 to 70 are valid, and the pool gives them in order. A die that no test has loaded shows 1.
"""

from contextlib import contextmanager

import pytest

from fanion.engine import ORGANISER, REFEREES, Refusal
from fanion.engine.core.turn import Command, Outcome, Turn
from fanion.engine.game import Game
from fanion.engine.opening import MONDAY_NOON, new_game
from fanion.rulesets.cybion import RULESET
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import SPACE, Depot

RED, BLUE, GREEN = "alliance1", "alliance2", "alliance3"
MIDNIGHT = MONDAY_NOON - 12 * 3600
_HOLDERS = {"A": "attacker", "D": "defender", "C": "contested", "-": "nobody"}
_USUAL_DICE = {f"initiative/alliance{n}": 7 - n for n in range(1, 7)}


@contextmanager
def refused(rule):
    """Expects a refusal that cites this rule. An answer that the form does not offer cites None."""
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.rule == rule, str(caught.value)


def moment(day, hour, minute=0):
    return MIDNIGHT + (((day - 1) * 24 + hour) * 60 + minute) * 60


def result(kp, held="", **rest):
    """The attacker's KP first. A letter for each objective: Attacker, Defender, Contested, or - for nobody."""
    objectives = {"ABCDEFGH"[n]: _HOLDERS[holder] for n, holder in enumerate(held)}
    return {"kp": {"attacker": kp[0], "defender": kp[1]}, "objectives": objectives, **rest}


class LoadedDice:
    def __init__(self, script):
        """By the end of the roll's purpose, its face or faces."""
        self.script = _USUAL_DICE | dict(script)

    def seed(self, name):
        return None

    def faces(self, seed, purpose, count, sides):
        face = next((face for end, face in self.script.items() if purpose.endswith(end)), 1)
        return list(face)[:count] if isinstance(face, range | list) else [face] * count


class Table:
    """A decision is named by consecutive segments of its id: "report", "move/p1"."""

    def __init__(self, players=6, *, dice=(), journal=False, **settings):
        self.dice = LoadedDice(dice)
        settings = {"alliances": 3} | settings
        self.game = new_game(
            RULESET, players, settings=settings, map_seed=1, dice=self.dice, journal=journal, at=moment(1, 8, 30)
        )
        self.events = []

    # What can be seen

    @property
    def world(self):
        return self.game.state.public.world

    @property
    def referees(self):
        return self.game.state.drawers[REFEREES]

    @property
    def battles(self):
        return RULESET.battles(self.game.view())

    @property
    def battle(self):
        (battle,) = self.battles
        return battle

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

    def ranks(self):
        return {row.seat: row.rank for row in self.game.standings()}

    def heard(self, who):
        return [event for event in self.events if event.audience in ("public", *self.game.view(who).drawers)]

    def asked(self, who, kind):
        return [decision for decision in self.game.decisions(who) if f"/{kind}/" in f"/{decision.id}/"]

    def decision(self, who, kind):
        found = self.asked(who, kind)
        assert found, f"{who} has no {kind} among {[d.id for d in self.game.decisions(who)]}"
        return found[0]

    def options(self, who, kind, field):
        form = self.decision(who, kind).form(self.game.view(who), {})
        (spec,) = [filled.field for filled in form.fields if filled.field.name == field]
        return {option.value for option in spec.offered()}

    # Arranging the world

    def stand(self, **places):
        for seat, place in places.items():
            self.world.armies[seat].place = place
        self.wait()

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
        self.wait()

    def _from_the_pool(self, numbers, holder):
        turn = Turn(self.game.state, self.dice, Outcome(Command("notice", self.game.now)))
        holders.move(turn, numbers, holders.POOL, holder)
        self._keep(turn.outcome)

    # Playing

    def preview(self, who, kind, /, **answer):
        return self.game.preview(who, self.decision(who, kind).id, answer)

    def answer(self, who, kind, /, **answer):
        self._keep(self.game.submit(who, self.decision(who, kind).id, answer))

    def referee(self, kind, /, **answer):
        self.answer(ORGANISER, kind, **answer)

    def wait(self, minutes=0, until=None):
        until = until or self.game.now + minutes * 60
        self._keep(*self.game.pass_time(until))
        self.game.announce("seat.claimed", {"who": "p1"}, at=until)  # It moves the clock.

    def _keep(self, *outcomes):
        self.events += [event for outcome in outcomes for event in outcome.events]

    def open(self):
        """Starts day 1 and lands by the rules, then clears the map: no flag, and every army in space."""
        self.referee("start")
        for n, alliance in enumerate(self.world.initiative):
            self.referee(f"land/{alliance}", zone=f"table{20 - n}")
        for zone in self.world.zones.values():
            zone.flag = None
        self.stand(**dict.fromkeys(self.game.seats, SPACE))

    def move(self, seat, to):
        self.answer(seat, f"move/{seat}", to=to)

    def turn_of(self, alliance):
        """Opens a round if none is open, and hurries those who come before."""
        if not self.world.round.queue:
            self.referee("open")
        while self.world.round.queue[0] != alliance:
            self.referee("hurry")

    def play(self, **moves):
        """A round, or the rest of one, in which the others stay."""
        if not self.world.round.queue:
            self.referee("open")
        while self.world.round.queue:
            alliance = self.world.round.queue[0]
            for seat in [seat for seat in moves if self.game.view().team_of(seat) == alliance]:
                self.move(seat, moves.pop(seat))
            if self.world.round.queue[:1] == [alliance]:
                self.referee("hurry")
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
        """The attacker reports and the defender confirms. The game is then saved and loaded, as between visits."""
        attacker, defender = (self.zone(on).battle if on else self.battle).fighters
        self.answer(attacker, "report", **result(kp, held, **rest))
        self.answer(defender, "confirm")
        self.game = Game.load(RULESET, self.game.save(), self.dice, self.game.journal)

    def retreat(self, seat, to=SPACE):
        self.answer(seat, f"retreat/{seat}", to=to)

    def next_day(self):
        self.referee("freeze")
        self.referee("close")
        self.wait(until=moment(2, 9))
        self.referee("start")

    def close_the_event(self):
        for step in ("freeze", "skip", "repaired", "close"):
            self.referee(step)

    def reveal(self):
        while not self.game.over:
            self.referee("reveal")
