"""A bot that tries to win. It takes its army as the random bot does, so that only its play differs."""

from collections import Counter
from functools import partial
from random import Random

from fanion.engine import Answer, Call, Decision, SeatId
from fanion.engine.parts.bot_choices import best_of
from fanion.rulesets.coe.bots import lab_weights
from fanion.rulesets.coe.rules import geometry, turns
from fanion.rulesets.coe.rules.play import ambushes, arrivals
from fanion.rulesets.coe.rules.set_up import battlefield, deployment, hidden_troops, scouting, terrain
from fanion.rulesets.coe.state import Troop, View, other

_TRUSTY = 9
"""The least target on 2D6 at which a flank march is worth its risk."""


def answer(view: View, decision: Decision, rng: Random) -> Answer | None:
    seat = decision.actors[0]
    match decision:
        case terrain.PickTerrain():
            return _terrain(view, seat, rng)
        case scouting.PlaceScout():
            return {"zone": best_of(view.world.zones, partial(_promise, view, seat), rng)}
        case battlefield.PlacePiece(piece=None) | battlefield.PickPiece():
            return _piece(view, decision, rng)
        case hidden_troops.HoldBack():
            return _tokens(view, seat, rng)
        case deployment.Deploy():
            return {"moved": list(deployment.free_movers(view, seat))}
        case ambushes.Spring():
            return {"act": "charge"}
        case arrivals.CallIn():
            return {}
    return None


def eagerness(view: View, decision: Decision) -> float:
    """Has the bot end its turn once its flank march has tested. Shooting and other tests are left to the bout."""
    match decision:
        case turns.EndTurn():
            return not _march_waits(view)
        case arrivals.CallIn(forced=False):
            return _march_waits(view)
    return decision.call is Call.MUST


def _march_waits(view: View) -> bool:
    world = view.world
    due = world.turn >= view.settings.flank_from_turn and not world.armies[world.active].flank
    return due and bool(arrivals.marchers(view, world.active))


def _liking(view: View, seat: SeatId, kind: str) -> float:
    """Returns how much more a piece of terrain hampers the enemy than this player."""
    ground = [view.settings.pieces[kind].ground]
    own, enemy = (
        sum(unit.points * lab_weights.footing(unit, ground) for unit in units) / sum(unit.points for unit in units)
        for units in map(view.world.units_of, (seat, other(seat)))
    )
    return round(own - enemy, 6)


def _terrain(view: View, seat: SeatId, rng: Random) -> Answer:
    world, settings = view.world, view.settings
    name = world.climate or rng.choice(list(settings.climates))
    climate = settings.climates[name]
    kinds = [kind for kind in (climate.compulsory, *climate.others) if not settings.pieces[kind].linear]
    best = best_of(kinds, partial(_liking, view, seat), rng)
    if world.climate:
        return {"pieces": {best: settings.table_pieces - len(world.pieces)}}
    return {"climate": name, "pieces": dict(Counter([climate.compulsory, *[best] * (settings.holders_pieces - 1)]))}


def _piece(view: View, decision: Decision, rng: Random) -> Answer:
    best = best_of(view.world.pieces, partial(_liking, view, decision.actors[0]), rng)
    if not isinstance(decision, battlefield.PlacePiece):
        return {"piece": best}
    return {"piece": best, "at": geometry.middle(geometry.zone_box(decision.actors[0], rng.choice(decision.zones)))}


def _promise(view: View, seat: SeatId, zone: str) -> float:
    """Returns what one more scout adds to the chance of holding that zone."""
    own, enemy = (sum(view.world.zones[zone].scouts.get(each, ())) for each in (seat, other(seat)))
    return (own + 1) / (own + 1 + enemy) - own / max(1, own + enemy)


def _tokens(view: View, seat: SeatId, rng: Random) -> Answer:
    """Holds back a flank march of the costliest reliable units, or else an ambush. It keeps no reserve."""
    settings, troops = view.settings, view.world.troops_of(seat)
    ranked = sorted(troops, key=lambda key: (-troops[key].points, -troops[key].bonus, rng.random()))
    leader = next(key for key in ranked if not troops[key].is_unit)
    units = len(view.world.units_of(seat))
    spare = min(settings.most_marchers, units * (100 - settings.deployed_percent) // 100)
    in_time = 2 * settings.flank_from_turn < settings.turns
    if marchers := [key for key in ranked if in_time and _trusty(troops[key], troops[leader])][:spare]:
        flank = rng.choice(["left", "right"])
        return {"held": [*marchers, leader], "flank": flank, "marchers": marchers, "leader": leader}
    hiders = [key for key in ranked if hidden_troops.may_hide(troops[key])]
    if spare and hiders and len(hidden_troops.hiding_places(view, seat)) > 2:
        return {"held": hiders[:1], "ambush": True, "hidden": hiders[0]}
    return {}


def _trusty(unit: Troop, leader: Troop) -> bool:
    return hidden_troops.may_march(unit) and sum(n for _, n in arrivals.flank_terms([unit, leader], 0)) >= _TRUSTY
