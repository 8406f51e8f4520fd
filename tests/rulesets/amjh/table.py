"""An AMJH campaign in memory, on the usual grid, with loaded dice.

    A1 B1 C1 D1 E1
    A2 B2 C2 D2 E2
    A3 B3 C3 D3 E3
    A4 B4 C4 D4 E4

West is p1 and p2, East is p3 and p4. Unless a story says otherwise, each has one army of 1500 TV at PL 2 with no
list, in A2, A4, E2 and E4. Most battles happen in C2. A die that no test has loaded shows 1.
"""

from dataclasses import dataclass

from fanion import testing
from fanion.engine import seat_only
from fanion.engine.battles.reports import with_annex
from fanion.rulesets.amjh import RULESET
from fanion.rulesets.amjh.state import Phase
from fanion.testing import LoadedDice

STANDARD, STURDY, INFANTRY = "0", "1", "3"
LIGHT, HEAVY, CRITICAL, DEAD = 1, 2, 3, 4
"""On a standard track. A sturdy one has one more box in front, and an infantry base dies at 1."""


def model(name, tv, count=1, profile=STANDARD):
    return {"name": name, "tv": tv, "count": count, "profile": profile}


def group(name, *models):
    return {"name": name, "models": list(models)}


GEARS = group("Gears", model("Hunter", 100, 2), model("Scout", 25))
SUPPORT = group("Support", model("Grizzly", 235, profile=STURDY), model("Rifles", 20, 2, INFANTRY))
"""225 and 275 TV."""


@dataclass
class Force:
    place: str
    tv: int
    pl: int
    groups: list
    size: int | None = None
    """What it was given at set-up. Without it, the army counts for exactly its TV."""


def bare(place, tv=1500, pl=2, size=None):
    return Force(place, tv, pl, [], size)


def listed(place, *groups, pl=2, size=None):
    """Of 500 TV, unless given other groups."""
    groups = list(groups or (GEARS, SUPPORT))
    return Force(place, sum(row["tv"] * row["count"] for each in groups for row in each["models"]), pl, groups, size)


class Table(testing.Table):
    def __init__(self, players=4, *, dice=(), journal=False, **settings):
        self.dice = LoadedDice(dice)
        super().__init__(RULESET, players, settings=settings, map_seed=1, dice=self.dice, journal=journal)

    # What can be seen

    @property
    def when(self):
        return self.world.turn, self.world.phase

    @property
    def fielded(self):
        return [marker.id for marker in self.battle.armies]

    def armies(self, seat):
        view = self.game.view(seat)
        held = view.drawers[view.allies_of(seat)].armies
        return {int(name[-1]): army for name, army in sorted(held.items()) if name.startswith(seat)}

    def tvs(self, seat):
        return [army.tv for army in self.armies(seat).values()]

    def places(self, seat):
        return [marker.place for marker in self.world.markers_of(seat)]

    def groups(self, seat):
        return {group.name: group for army in self.armies(seat).values() for group in army.groups}

    def models(self, seat):
        return {model.name: model for army in self.armies(seat).values() for model in army.models}

    def damage(self, seat):
        return {name: model.damage for name, model in self.models(seat).items() if model.damage}

    def pr(self, seat):
        return self.game.state.drawers[seat_only(seat)].pr

    def objective(self, seat):
        return self.game.state.drawers[seat_only(seat)].objective

    def score(self, seat):
        return self.world.players[seat].vp, self.world.players[seat].op

    def token(self, who, army):
        """The label on that army's token, on this viewer's map."""
        return next(token.label for token in RULESET.scene(self.game.view(who)).tokens if token.id == army)

    def roster(self, who, seat):
        """The names on the list that this viewer gets for that player."""
        return [self.words(row.name) for panel in RULESET.roster(self.game.view(who), seat) for row in panel.units]

    # Arranging the world

    def stock(self, seat, pr):
        self.game.state.drawers[seat_only(seat)].pr = pr

    def stand(self, seat, *places):
        for marker, place in zip(self.world.markers_of(seat), places, strict=True):
            marker.place = place

    def record(self, **scores):
        """VP and OP from earlier turns: p1=(3, 4)."""
        for seat, (vp, op) in scores.items():
            self.world.players[seat].vp, self.world.players[seat].op = vp, op

    # Playing

    def _everyone_answers(self, *kinds):
        """Each such decision that holds up play gets its form's initial answer."""
        outcomes = []
        while found := [d for d in self.game.waiting() if set(kinds) & set(d.id.split("/"))]:
            outcomes.append(self.game.submit(found[0].actors[0], found[0].id))
        self.keep(*outcomes)

    def muster(self, seat, *forces):
        answer = {
            f"army{n}": {"pl": str(force.pl), "groups": force.groups, "tv": None if force.groups else force.tv}
            for n, force in enumerate(forces, 1)
        }
        if len(forces) > 1:
            answer["army1"]["size"] = str(forces[0].size or -(-forces[0].tv // 250) * 250)
        self.answer(seat, "muster", **answer)

    def open(self, forces):
        """Musters and deploys by the rules, then shifts each army to where the story needs it."""
        forces = {seat: each if isinstance(each, list) else [each] for seat, each in forces.items()}
        for seat, each in forces.items():
            self.muster(seat, *each)
        self._everyone_answers("muster")
        self.wait(hours=self.game.view().settings.orders_hours)
        for seat, each in forces.items():
            self.stand(seat, *(force.place for force in each))
            for force, army in zip(each, self.armies(seat).values(), strict=True):
                army.unspent = army.unspent if force.size else 0

    def order(self, seat, *places):
        self.answer(seat, "orders", **{f"army{n}": place for n, place in enumerate(places, 1)})

    def hold(self):
        """Those who have yet to give orders stay where they are."""
        self._everyone_answers("orders")

    def engage(self):
        """Everyone holds, and the dice name the scenarios."""
        self.hold()
        self._everyone_answers("scenario")

    def pick(self, seat, army, partner="none"):
        self.answer(seat, "army", army=army, partner=partner)

    def merge(self, *armies):
        """These two armies of West fight p3 as one."""
        self.hold()
        for seat in dict.fromkeys(army[:2] for army in armies):
            self.pick(seat, *armies)
        self.answer("p3", "merge", answer="agree")
        self.organise("scenario")

    def annex(self, seat, losses):
        """From damage by model's name, and TV lost by army's number."""
        own = {f"{seat}-army{n}": tv for n, tv in losses.items() if isinstance(n, int)}
        for group in self.groups(seat).values():
            if hits := {model.id: str(losses[model.name]) for model in group.models if model.name in losses}:
                own[group.id] = hits
        return own

    def report(self, seat, vp=(0, 0), on="", losses=None, player=None):
        sides = {"first": {"vp": vp[0]}, "second": {"vp": vp[1]}}
        self.answer(seat, "report", on, **sides, **with_annex(self.annex(player or seat, losses or {})))

    def fight(self, vp=(0, 0), on="", **losses):
        """The first side reports, the second confirms, and any ally adds their damage: p1={"Scout": DEAD}."""
        if self.world.phase in (Phase.ORDERS, Phase.OPEN_ORDERS):
            self.engage()
        battle = next(battle for battle in self.battles if on in battle.id)
        first, second = battle.attackers[0], battle.defenders[0]
        self.report(first, vp, on, losses.get(first))
        self.answer(second, "confirm", on, **with_annex(self.annex(second, losses.get(second, {}))))
        for seat in battle.attackers[1:] + battle.defenders[1:]:
            self.answer(seat, "annex", on, **with_annex(self.annex(seat, losses.get(seat, {}))))

    def reach_logistics(self, **stocks):
        """Any battle is a bloodless draw. `stocks` then replace what the income left: p1=20."""
        self.engage()
        while self.battles:
            self.fight(on=self.battles[0].place)
        self._everyone_answers("variant")
        for seat, pr in stocks.items():
            self.stock(seat, pr)

    def spend(self, seat, **basket):
        self.answer(seat, "logistics", **basket)

    def repair(self, seat, left):
        """Brings each of these models back to that much damage."""
        self.spend(seat, repairs="some", damage={self.models(seat)[name].id: str(n) for name, n in left.items()})

    def reorganise(self, seat, groups=None, models=None, **answer):
        """Groups and models go by name. The player first keeps their PR, if they have not spent yet."""
        if self.asked(seat, "logistics"):
            self.spend(seat)
        ids = {name: each.id for name, each in (self.groups(seat) | self.models(seat)).items()}
        answer["groups"] = {ids[name]: str(number) for name, number in (groups or {}).items()}
        answer["models"] = {ids[name]: ids.get(home, home) for name, home in (models or {}).items()}
        self.answer(seat, "reorganise", **answer)

    def end_turn(self):
        if self.world.phase is not Phase.LOGISTICS:
            self.reach_logistics()
        self._everyone_answers("logistics", "reorganise")
