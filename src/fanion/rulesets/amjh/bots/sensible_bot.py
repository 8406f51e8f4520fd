"""A bot that tries to win. It knows an enemy's TV only from its team's sightings, and otherwise guesses."""

from random import Random

from fanion.boards.squares import distance
from fanion.engine import Answer, Decision, SeatId
from fanion.rulesets.amjh.bots import random_bot
from fanion.rulesets.amjh.rules import armies, ledger, orders
from fanion.rulesets.amjh.rules.battles import combat_ratio
from fanion.rulesets.amjh.rules.battles.line_ups import Consent, PickArmy
from fanion.rulesets.amjh.rules.logistics import Spend
from fanion.rulesets.amjh.rules.muster import Muster
from fanion.rulesets.amjh.rules.reorganisation import Reorganise
from fanion.rulesets.amjh.state import Marker, Odds, View, army_id


def answer(view: View, decision: Decision, rng: Random) -> Answer | None:
    match decision:
        case Muster():
            return random_bot.muster(view.settings, [view.settings.starting_tv], [view.settings.usual_level], rng)
        case orders.SealedMoves() | orders.OpenMoves():
            return _orders(view, decision.seat, rng)
        case PickArmy():
            present = decision.armies(view)
            strongest = max(rng.sample(present, len(present)), key=lambda marker: armies.known(view, marker).tv)
            return {"army": decision.line_up(view).army or strongest.id, "partner": "none"}
        case Spend():
            return _basket(view, decision.seat, rng)
        case Consent() | Reorganise():
            return {}
    return None


def guess(view: View, enemy: Marker) -> int:
    """Returns an enemy army's TV when last seen, or else an even share of its player's starting TV."""
    sighting = view.last_seen(enemy.id)
    return sighting.figure if sighting else view.settings.starting_tv // len(view.world.markers_of(enemy.owner))


def _prospect(view: View, own: int, enemy: int) -> float:
    """Estimates a battle's success level. Strength counts as its square, and the weaker side gets the ratio."""
    share = 100 * own**2 / max(1, own**2 + enemy**2)
    multiplier, _ = combat_ratio.multipliers(view.settings, Odds((own, enemy), (1, 1)))
    return share * multiplier


def _orders(view: View, seat: SeatId, rng: Random) -> Answer:
    """Returns moves toward the enemy that pays best. The leader avoids battles that would lower their average."""
    world, left, order = view.world, orders.allowance(view, seat), {}
    enemies = [(m.place, guess(view, m)) for m in world.markers.values() if m.place and not view.allied(seat, m.owner)]
    level = ledger.success(world.players[seat])
    leads = all(level > ledger.success(player) for other, player in world.players.items() if other != seat)
    if enemies:
        for number, start in world.mobile(seat).items():
            tv = armies.known(view, world.markers[army_id(seat, number)]).tv
            reach = orders.reach(view, start, left)
            ends = rng.sample(list(reach), len(reach))
            prey, strength = max(rng.sample(enemies, len(enemies)), key=lambda enemy: _prospect(view, tv, enemy[1]))
            if leads and _prospect(view, tv, strength) < level:
                end = max(ends, key=lambda end: min(distance(end, place) for place, _ in enemies))
            elif prey in reach and rng.random() < 1 / 3:
                end = start  # Two hunters who always set out would only swap places.
            else:
                end = min(ends, key=lambda end: distance(end, prey))
            order[f"army{number}"], left = end, left - reach[end]
    return order


def _basket(view: View, seat: SeatId, rng: Random) -> Answer:
    """Returns a logistics basket that pays for repairs first, and buys TV with the rest."""
    own = armies.free(view, seat)
    basket, left = random_bot.repairs(view.settings, list(own.values()), ledger.stock(view, seat))
    tv = min(left * view.settings.tv_per_pr, armies.MOST_TV)
    if tv and (living := [model for army in own.values() for model in army.models if model.alive]):
        return basket | {"equipment": [{"model": rng.choice(living).id, "what": "Laser", "tv": tv}]}
    bare = [number for number, army in own.items() if army.unlisted or army.unlisted_lost]
    return basket | ({"unlisted": {f"army{rng.choice(bare)}": tv}} if bare else {})
