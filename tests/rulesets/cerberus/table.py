"""A Cerberus campaign in memory, on a small sub-sector, with loaded dice.

     Alpha, level 4         Beta, level 2, and Gamma, level 1

          C1                      B1
       B1    D1                A2    C2
    A2    C2    E2                B2
       B2    D2                A3    C3
    A3    C3    E3                B3
       B3    D3
    A4    C4    E4
       B4    D4
          C5

Alpha has a spaceport in A2 (2 PC), a neutral manufactorum in C1 (3 PC), a shield in E4 (2 PC) and a mystery in C5
(4 PC). Delta is veiled until act 2, and Omega until act 3. The Imperium is p1 and p2, Ruin p3 and p4, the Prophets
p5 and p6, and the first of each is its Warmaster. A die that no test has loaded shows 1.
"""

from fanion import testing
from fanion.engine import Viewer
from fanion.engine.battles.reports import with_annex
from fanion.rulesets.cerberus import RULESET
from fanion.rulesets.cerberus.state import Phase
from fanion.testing import LoadedDice

CAMPS = IMPERIUM, RUIN, PROPHETS = "imperium", "ruin", "prophets"
PLAYING_ORGANISER = Viewer("p3", organiser=True)


def text(words):
    return {"en": words}


def spot(cell, kind=None, **more):
    return {"hex": cell, "kind": kind, **more}


def planet(name, level=1, **more):
    return {"name": text(name), "level": level, **more}


def system(name, act, *planets):
    return {"name": text(name), "act": act, "planets": list(planets)}


VAULT = spot("C5", "other", mystery=True, name=text("Vault"), pc=4, bonus=text("Relics for all."))
LANDMARKS = [spot("A2", "spaceport"), spot("C1", "manufactorum", neutral=True), spot("E4", "shield")]


def sector(alpha=(), beta=(), gamma=(), delta=(), mystery=VAULT):
    """Each planet's keyword changes its chart: beta={"majority": 4}."""
    first = planet("Alpha", 4, size="medium", objectives=[*LANDMARKS, mystery])
    return [
        system("Prima", 1, first | dict(alpha)),
        system("Secunda", 1, planet("Beta", 2) | dict(beta), planet("Gamma", 1) | dict(gamma)),
        system("Tertia", 2, planet("Delta", 3) | dict(delta)),
        system("Ultima", 3, planet("Omega", 5)),
    ]


def places(listing):
    """From "alpha-B2 B3 beta-A2": a hex with no planet is on the one before."""
    found, name = [], ""
    for word in listing.split():
        named, _, cell = word.rpartition("-")
        name = named or name
        found.append(f"{name}-{cell}")
    return found


def at(listing):
    return set(places(listing))


def flags(listing):
    return {f"flag{n}": place for n, place in enumerate(places(listing), 1)}


def landing(lifted, landed):
    ends = {"from": places(lifted), "to": places(landed)}
    fields = {f"{end}{n}": place for end, each in ends.items() for n, place in enumerate(each, 1)}
    return {"flags": str(len(ends["to"])), **fields}


class Table(testing.Table):
    def __init__(self, players=6, *, dice=(), journal=False, map_seed=1, **settings):
        self.dice = LoadedDice(dice)
        settings = {"systems": sector()} | settings
        super().__init__(RULESET, players, settings=settings, map_seed=map_seed, dice=self.dice, journal=journal)

    # What can be seen

    @property
    def when(self):
        return self.world.turn, self.world.phase

    def held(self, camp, planet=""):
        return {place for place, holder in self.world.flags.items() if holder == camp and place.startswith(planet)}

    def holder(self, place):
        return self.world.flags.get(place)

    def pc(self):
        """At the last tally, in the order of CAMPS."""
        return tuple(self.world.scores[camp].pc for camp in CAMPS)

    def pvp(self):
        return {row.seat: row.figures["pvp"] for row in RULESET.ladder(self.game.view()) if row.figures["pvp"]}

    def warmaster(self, camp):
        return self.game.view().leader(camp)

    def read(self, *blocks):
        """The words of panels or previews."""
        lines = [part for block in blocks for line in block.lines for part in (line.label, line.figure)]
        heads = [part for block in blocks for part in (block.title, getattr(block, "figure", None))]
        return "\n".join(self.game.wording()(part) for part in heads + lines if part)

    def sheet(self, who="p1", *, rule=None, side=None, battle=None):
        """The words of the battle sheet: all of it, the panels that cite a rule, or one camp's."""
        panels = RULESET.sheet(self.game.view(who), battle or self.battle)
        panels = [panel for panel in panels if rule is None or any(line.rule == rule for line in panel.lines)]
        return self.read(*(panel for panel in panels if side in (None, panel.seat)))

    def page(self, who, holder):
        return self.read(*RULESET.roster(self.game.view(who), holder))

    def marked(self, mark):
        return {cell.place for cell in RULESET.scene(self.game.view()).cells if mark in cell.marks}

    # Arranging the world

    def arrange(self, **holdings):
        """These camps hold these hexes and no other: imperium="alpha-B2 B3"."""
        kept = {place: holder for place, holder in self.world.flags.items() if holder not in holdings}
        self.world.flags = kept | {place: camp for camp, listing in holdings.items() for place in places(listing)}

    def skip_set_up(self, turn, **holdings):
        """Opens that turn, with the camps in the order of CAMPS."""
        self.arrange(**holdings)
        self.world.turn, self.world.round.flags_left = turn - 1, dict.fromkeys(CAMPS, 0)
        for n, camp in enumerate(CAMPS):
            self.world.scores[camp].pc = n
        self.catch_up()
        for score in self.world.scores.values():
            score.pc = 0

    def skip_manoeuvre(self):
        self.world.round.queue, self.world.round.begun = [], False
        self.catch_up()

    # Playing

    def wait_for(self, phase):
        """Lets deadlines pass."""
        while self.world.phase is not phase:
            self.wait(seconds=self.game.next_deadline() - self.game.now)

    def describe(self, seat, **changes):
        self.answer(seat, "warlord", **_warlord(seat) | changes)

    def muster(self):
        """Whoever has no Grand Warlord names one, with the first objective of the list, in public."""
        late = [seat for seat, player in self.world.players.items() if not player.warlord]
        self.keep(*[self.game.submit(seat, f"warlord/{seat}", _warlord(seat)) for seat in late])
        return self

    def challenge(self, seat="p1", target="alpha-C3", by="p3", **answer):
        """`by` takes it up, unless it is None."""
        self.answer(seat, "challenge", target=target, **answer)
        if by:
            self.answer(by, "take-up", target)

    def abstain(self):
        """Every camp that has yet to speak in this round does."""
        number = self.world.round.number
        while self.world.round.queue and self.world.round.number == number:
            self.answer(self.warmaster(self.world.round.queue[0]), "abstain")

    def report(self, who, vp, on="", pvp=None, **answer):
        own = with_annex({} if pvp is None else {"pvp": pvp}) if self.decision(who, "report", on).player else {}
        self.answer(who, "report", on, attackers=vp[0], defenders=vp[1], **own, **answer)

    def fight(self, vp, on="", pvp=None, **answer):
        """The winner reports, and the loser confirms. The attacker's VP come first."""
        battle = next(battle for battle in self.battles if on in battle.id and battle.pending)
        lost = answer["wiped_out"] == "attackers" if "wiped_out" in answer else vp[0] < vp[1]
        winners, losers = (battle.defenders, battle.attackers) if lost else (battle.attackers, battle.defenders)
        self.report(winners[0], vp, on, pvp, **answer)
        self.answer(losers[0], "confirm", on)

    def end_turn(self, then="turn"):
        if self.world.phase is Phase.MANOEUVRE:
            self.skip_manoeuvre()
        self.organise("end", then=then, short=True)


def _warlord(seat):
    return {"name": f"Lord {seat}", "faction": "Guard", "detail": f"Sword of {seat}", "ambition": "0"}
