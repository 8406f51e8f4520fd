"""A COE battle in memory, with loaded dice. A die that no test has loaded shows 1.

             p2
    zone1  zone2  zone3      wood   marsh  river
    zone4  zone5  zone6      wood   hill   field
             p1

Unless a test says otherwise, it is summer, p1 has the initiative and does everything first, each player scouts their
own half, and both have objective 3. The wood in zone1 is inside p2's deployment zone, and that in zone4 is in
nobody's. Both field `UNITS`, a general and a commander: a rating of 270, so 135 VP break either army.
"""

from dataclasses import replace

from fanion import testing
from fanion.engine.basics.seats import SPECTATOR
from fanion.engine.game import Game
from fanion.rulesets.coe import RULESET
from fanion.rulesets.coe.state import Phase
from fanion.testing import LoadedDice

SEASONS = {"summer": 1, "autumn": 2, "winter": 3, "spring": 4}


def unit(name, points, kind="infantry", order="close", *, models=12, dl=7, **rest):
    return {"name": name, "points": points, "kind": kind, "order": order, "models": models, "dl": dl, **rest}


UNITS = [
    unit("Hoplites", 320, models=24, dl=8),
    unit("Guards", 300, dl=9, drilled=True),
    unit("Cataphracts", 290, "shock_cavalry", dl=8, drilled=True),
    unit("Lancers", 280, "cavalry", "open"),
    unit("Chariots", 270, "chariot", models=4),
    unit("Peltasts", 245, order="open"),
    unit("Outriders", 200, "light_cavalry", "skirmish", dl=6),
    unit("Cars", 150, "light_chariot", "open", models=4),
    unit("Slingers", 140, order="skirmish", dl=6),
    unit("Cannon", 100, "artillery", models=3, gun="cannon"),
    unit("Organ", 50, "artillery", models=2, gun="organ"),
]
_SCOUTED = {"p1": ["zone4", "zone5", "zone6"], "p2": ["zone1", "zone2", "zone3"]}
_PIECES = {
    "piece/p1/3": ("wood", [30, 45]),
    "piece/p1/2": ("hill", [90, 45]),
    "piece/p1/1": ("field", [150, 45]),
    "piece/p2/3": ("wood", [150, 15]),
    "piece/p2/2": ("marsh", [90, 45]),
    "piece/p2/1": ("river", [30, 45]),
}


def army(*units, sv=2, general=0):
    return {
        "name": "Ilmessa",
        "sv": sv,
        "general": {"name": "General", "points": general, "bonus": 2},
        "commanders": [{"name": "Commander", "points": 0, "bonus": 1}],
        "units": list(units or UNITS),
    }


def march(flank, *units, leader="Commander", reserve=()):
    return {"held": [*units, leader, *reserve], "flank": flank, "marchers": list(units), "leader": leader}


def ambush(hidden, *reserve):
    return {"held": [hidden, *reserve], "ambush": True, "hidden": hidden}


def reserve(*troops):
    return {"held": list(troops)}


def totalling(total):
    return [total // 2, total - total // 2]


class Table(testing.Table):
    """In an answer, a troop's name stands for the player's own.

    `armies`, `objectives` and `tokens` are pairs, p1's first. With a `seed`, the dice are the product's own. Other
    keywords are settings.
    """

    def __init__(
        self, *, armies=None, season="summer", objectives=(3, 3), tokens=({}, {}), seed=None, journal=False, **settings
    ):
        dice = LoadedDice() if seed is None else None
        super().__init__(RULESET, settings=settings, seed=seed, dice=dice, map_seed=1, journal=journal)
        self.armies, self.season, self.objectives, self.tokens = armies or (army(), army()), season, objectives, tokens
        self.last_events = []

    def start_from(self, other):
        """Takes a copy of that table's position and journal."""
        journal = other.game.journal and replace(other.game.journal, entries=list(other.game.journal.entries))
        self.game = Game.load(RULESET, other.game.save(), self.game.dice, journal)
        self.game.past = other.game.past
        return self

    # What can be seen

    @property
    def vp(self):
        """What everyone sees."""
        return tuple(bar.open / 10 for bar in RULESET.play.progress(self.game.view()))

    @property
    def verdict(self):
        """None while the battle goes on."""
        return (self.world.winner or "draw") if self.world.phase in (Phase.VERDICT, Phase.ENDED) else None

    @property
    def said(self):
        """The public account of the last command."""
        return " ".join(self.words(RULESET.message(event)) for event in self.last_events if event.audience == "public")

    @property
    def rolled(self):
        """The faces of the last command's rolls."""
        return [roll.faces for event in self.last_events for roll in event.rolls]

    def read(self, lines):
        return {self.words(line.label): line.figure and self.words(line.figure) for line in lines}

    def panel(self, title, seat=None, who=SPECTATOR, part=RULESET.play.panels):
        (panel,) = [p for p in part(self.game.view(who)) if self.words(p.title) == title and seat in (None, p.seat)]
        return self.read(panel.lines)

    def reference(self, title):
        return " ".join(self.panel(title, part=RULESET.play.reference))

    def plan(self, who):
        return RULESET.play.plan(self.game.view(who), None)

    def features(self, who, symbol):
        return [feature.at for feature in self.plan(who).features if feature.symbol == symbol]

    def key(self, seat, name):
        return next((key for key, troop in self.world.troops_of(seat).items() if troop.name == name), name)

    def troop(self, seat, name):
        return self.world.troops[self.key(seat, name)]

    def options(self, who, kind, field):
        """Troops by their names."""
        troops = self.world.troops
        return {troops[value].name if value in troops else value for value in super().options(who, kind, field)}

    def can_fire(self, seat, gun):
        return bool(self.asked(seat, f"fire/{self.key(seat, gun)}"))

    # Playing

    def load(self, *faces):
        self.game.dice.queued = {"": list(faces)}

    def preview(self, seat, about, /, **answer):
        return self.read(super().preview(seat, about, **self._keyed(seat, answer)).lines)

    def answer(self, seat, about, /, **answer):
        """Returns the number of its entry."""
        return self._submit(seat, self.decision(seat, about), answer)

    def _submit(self, seat, decision, answer):
        self.last_events = super().answer(seat, decision.id, **self._keyed(seat, answer)).events
        return self.game.state.public.entry

    def _keyed(self, seat, answer):
        def keyed(value):
            return [self.key(seat, name) for name in value] if isinstance(value, list) else self.key(seat, value)

        naming = ("held", "hidden", "marchers", "leader", "moved", "who", "unit")
        return {field: keyed(value) if field in naming else value for field, value in answer.items()}

    def until(self, phase):
        """Gives the usual answers up to the start of that phase."""
        while self.world.phase != phase:
            self.go_on()
        return self

    def go_on(self):
        decision = self.game.waiting()[0]
        seat = decision.actors[0]
        self._submit(seat, decision, self._usual(seat, decision.id))

    def _usual(self, seat, about):
        side = seat == "p2"
        match about.split("/"):
            case ["army", _]:
                return self.armies[side]
            case ["initiative", _]:
                return {"p1": [6], "p2": [1]}
            case ["season"]:
                return {"dice": [SEASONS[self.season]]}
            case ["terrain", "p1" | "p2"]:
                return {"pieces": {"field": 1, "marsh": 1, "river": 1} if side else {"wood": 2, "hill": 1}}
            case ["scout", _, left]:
                return {"zone": _SCOUTED[seat][int(left) % 3]}
            case ["piece", *_]:
                return dict(zip(("piece", "at"), _PIECES[about], strict=True))
            case ["objective", _, "roll"]:
                return {"dice": totalling(self.objectives[side])}
            case ["tokens", _]:
                return self.tokens[side]
            case ["claim", _, "last"]:
                return {"claim": "no"}
        return {}

    def scout(self, **zones):
        """Each seat's zones by number, mounted scouts first. p1 starts."""
        left = {seat: list(numbers) for seat, numbers in zones.items()}
        self.answer("p1", "starter", who="p1")
        while any(left.values()):
            (seat,) = self.waiting_for()
            self.answer(seat, "scout", zone=f"zone{left[seat].pop(0)}")

    def end_turn(self):
        return self.answer(self.world.active, "end")

    def skip_to(self, turn, seat="p1"):
        while (self.world.turn, self.world.active) != (turn, seat):
            self.end_turn()

    def losses(self, seat, *gone, halved=(), broken=(), looted=False):
        marks = dict.fromkeys(halved, "halved") | dict.fromkeys(broken, "broken") | dict.fromkeys(gone, "gone")
        return {seat: {self.key(seat, name): mark for name, mark in marks.items()} | {"looted": looted}}

    def lose(self, seat, *gone, by="p1", **rest):
        entry = self.answer(by, "losses", **self.losses(seat, *gone, **rest))
        self.confirm_losses()
        return entry

    def confirm_losses(self):
        """Confirms them if they may end the battle, and so wait for the other player."""
        if self.world.confirmer:
            self.answer(self.world.confirmer, "confirm-losses", right=True)

    def fire(self, seat, gun, **answer):
        return self.answer(seat, f"fire/{self.key(seat, gun)}", **answer)
