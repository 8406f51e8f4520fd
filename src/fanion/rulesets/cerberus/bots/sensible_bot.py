"""The sensible bot: it gets a flag on every planet, heads for objectives, and attacks where it risks least."""

from functools import partial
from random import Random

from fanion.engine import Answer, Decision, SeatId
from fanion.engine.parts.bot_choices import best_of
from fanion.engine.parts.teams import active_members
from fanion.rulesets.cerberus.rules import flag_limits, manoeuvre, orbital_landings, stakes
from fanion.rulesets.cerberus.rules.battles import challenges
from fanion.rulesets.cerberus.rules.battles.aftermath import CounterAttack, GiveUp
from fanion.rulesets.cerberus.rules.battles.preparation import TakeUp
from fanion.rulesets.cerberus.rules.placement import PlaceFlags
from fanion.rulesets.cerberus.state import NEUTRAL, View, planet_of

_MOST_FOOTHOLD = 4
"""What a first flag on a planet is worth at most, for the free flag that it brings each turn."""


def answer(view: View, decision: Decision, rng: Random) -> Answer | None:
    match decision:
        case PlaceFlags(camp=camp):
            return _start(view, camp, decision.count, rng)
        case manoeuvre.Expand(camp=camp):
            appeal = partial(_appeal, view, camp)
            return {name: best_of(manoeuvre.frontier(view, camp, name), appeal, rng) for name in decision.planets}
        case orbital_landings.Land(camp=camp):
            return _landing(view, camp, decision.port, rng)
        case challenges.IssueChallenge(camp=camp):
            return _challenge(view, camp, rng)
        case TakeUp(fight=battle):
            return {"players": [_freshest(view, battle.enemy, rng)]}
        case CounterAttack(fight=battle):
            return {"hex": best_of(stakes.exposed(view, battle), partial(_seizure, view, battle.enemy), rng)}
        case GiveUp(fight=battle):
            return {"hex": best_of(stakes.exposed(view, battle), lambda place: -_worth(view, battle.camp, place), rng)}
    return None


def eagerness(view: View, decision: Decision) -> float | None:
    """CER-17: has a camp issue challenges until each of its players has had a game."""
    if not isinstance(decision, challenges.IssueChallenge | challenges.Abstain):
        return None
    enough = set(active_members(view, view.team_of(decision.actors[0]))) <= set(view.world.round.played)
    return float(enough == isinstance(decision, challenges.Abstain))


def _worth(view: View, camp: str, place: str) -> float:
    """Values a hex at its PC, plus a part of its planet's level that grows as the camp nears the majority."""
    world, planet = view.world, view.world.planets[planet_of(place)]
    share = min(1, len(world.held(camp, planet_of(place))) / planet.majority)
    return view.settings.hex_pc + flag_limits.prize(world, place) + planet.level * share**2 / 2


def _appeal(view: View, camp: str, place: str) -> float:
    """Values an empty hex at its own worth, plus something for the empty hexes that it leads to."""
    world = view.world
    empty = [near for near in world.neighbours(place) if near not in world.flags]
    return _worth(view, camp, place) + sum(0.1 + flag_limits.prize(world, near) / 2 for near in empty)


def _seizure(view: View, camp: str, place: str) -> float:
    """Values taking an enemy hex. A camp has two rivals, so what one of them loses counts for half."""
    holder = view.world.flags[place]
    return _worth(view, camp, place) + (0 if holder == NEUTRAL else _worth(view, holder, place) / 2)


def _foothold(view: View, planet: str) -> float:
    return min(_MOST_FOOTHOLD, sum(place not in view.world.flags for place in view.world.planets[planet].places) / 2)


def _start(view: View, camp: str, count: int, rng: Random) -> Answer | None:
    added: dict[str, str] = {}
    reached = set(map(planet_of, view.world.held(camp)))

    def appeal(place: str) -> float:
        return _appeal(view, camp, place) + (0 if planet_of(place) in reached else _foothold(view, planet_of(place)))

    for _ in range(count):
        if not (places := flag_limits.starts(view.world, added, camp)):
            return None
        place = best_of(places, appeal, rng)
        added[place] = camp
        reached.add(planet_of(place))
    return {f"flag{n}": place for n, place in enumerate(added, 1)}


def _landing(view: View, camp: str, port: str, rng: Random) -> Answer:
    """Lands one spare flag on a new planet or an objective, or else keeps the spaceport for an assault."""
    world = view.world
    spare = [place for place in orbital_landings.liftable(view, camp, port) if place not in world.sites]
    new = {name: _foothold(view, name) for name in world.planets if not world.held(camp, name)}
    free = [
        p for p in orbital_landings.free_ground(view, camp, port) if planet_of(p) in new or flag_limits.prize(world, p)
    ]
    if not spare or not free:
        return {"flags": "0"}
    return {
        "flags": "1",
        "to1": best_of(free, lambda place: _appeal(view, camp, place) + new.get(planet_of(place), 0), rng),
        "from1": best_of(spare, lambda place: -_appeal(view, camp, place), rng),
    }


def _challenge(view: View, camp: str, rng: Random) -> Answer:
    world = view.world

    def edge(attack: tuple[str, str]) -> float:
        """Weighs the hex to win against the one at risk: a spare flag in an assault, or else the best adjacent."""
        place, way = attack
        if way != challenges.GROUND:
            return _seizure(view, camp, place) - view.settings.hex_pc
        exposed = [near for near in world.neighbours(place) if world.flags.get(near) == camp]
        risk = 0 if world.flags[place] == NEUTRAL else 1.5 * max(_worth(view, camp, near) for near in exposed)
        return _seizure(view, camp, place) - risk

    attacks = [(place, way) for place, ways in challenges.targets(view, camp).items() for way in ways[:2]]
    place, way = best_of(attacks, edge, rng)
    return {"target": place, "way": way, "player": _freshest(view, camp, rng)}


def _freshest(view: View, camp: str, rng: Random) -> SeatId:
    """Returns the camp's player with the fewest games this turn, played or booked."""
    round = view.world.round
    games = round.played + [seat for battle in round.challenges.values() for seat in battle.seats]
    return best_of(active_members(view, camp), lambda seat: -games.count(seat), rng)
