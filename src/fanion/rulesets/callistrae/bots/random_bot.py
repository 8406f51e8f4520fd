"""Answers the decisions that chance alone would play badly. It aims to be lively, not strong."""

from random import Random

from fanion.boards.hexes import Hex
from fanion.engine import Answer, Decision, SeatId
from fanion.rulesets.callistrae.organiser.rulings import NEUTRAL, SetControl
from fanion.rulesets.callistrae.rules import armies
from fanion.rulesets.callistrae.rules.movement.move_order import FileMove, Move
from fanion.rulesets.callistrae.rules.movement.routes import Reach
from fanion.rulesets.callistrae.rules.muster import OTHER_FACTION, Muster
from fanion.rulesets.callistrae.rules.upkeep import prices
from fanion.rulesets.callistrae.rules.upkeep.spending import Upkeep
from fanion.rulesets.callistrae.settings import Role, Work
from fanion.rulesets.callistrae.state import Force, Kind, Presence, View

# Names that read the same in both languages.
_NAMES = {
    Role.HQ: ["Castellan", "Oracle", "Baron"],
    Role.TROOPS: ["Fusiliers", "Grenadiers", "Dragons", "Carabiniers"],
    Role.ELITES: ["Paladins", "Commandos"],
    Role.FAST_ATTACK: ["Centaures", "Uhlans"],
    Role.HEAVY_SUPPORT: ["Colosse", "Bastion"],
    Role.TRANSPORT: ["Mule"],
}


def bot(view: View, decision: Decision, rng: Random) -> Answer | None:
    match decision:
        case Muster():
            return _muster(view, rng)
        case Upkeep():
            return _upkeep(view, decision.seat, rng)
        case Move() | FileMove():
            return _move(view, decision.force, rng)
        case SetControl():
            return _control(view, rng)
    return None


def random_unit(role: Role, points: int, rng: Random) -> Answer:
    return {"name": rng.choice(_NAMES[role]), "role": role.value, "points": max(1, points)}


def _muster(view: View, rng: Random) -> Answer:
    settings = view.settings
    roles = armies.required_roles(settings, Kind.FAC)
    for extra in rng.sample([Role.ELITES, Role.FAST_ATTACK, Role.HEAVY_SUPPORT], 2):
        if not armies.over_the_chart(settings, settings.role(extra), [*roles, extra]):
            roles.append(extra)
    weights = [rng.randint(6, 12) for _ in roles]
    shares = [settings.starting_points * weight // sum(weights) // 5 * 5 for weight in weights]
    faction = rng.choice([*map(str, range(len(settings.factions))), OTHER_FACTION])
    units = [random_unit(role, share, rng) for role, share in zip(roles, shares, strict=True)]
    return {"faction": faction, "units": units} | ({"other": "Orks"} if faction == OTHER_FACTION else {})


def _upkeep(view: View, seat: SeatId, rng: Random) -> Answer:
    """Returns a basket that keeps a little for the move, repairs what it can, and then may buy one extra."""
    world, settings = view.world, view.settings
    spare = world.players[seat].pr - settings.enemy_price
    units = [unit for force in world.forces_of(seat) for unit in force.units]
    repairs = [unit.id for unit in units if not unit.fit][: max(0, spare + 1) // max(1, settings.maintenance_price)]
    spare -= len(repairs) * settings.maintenance_price
    force, work, kind = rng.choice(world.forces_of(seat)), rng.choice(list(Work)), rng.choice(list(Kind))
    role, roles = rng.choice(list(Role)), armies.required_roles(settings, kind)
    own, price = world.hexes_of(seat), settings.price_of(work)
    treats: list[Answer] = [{}]
    if spare >= 2 * len(roles) and (camps := [p for p in own if not prices.why_no_force(world, seat, kind, [], p)]):
        raised = [random_unit(needed, spare // len(roles) * settings.points_per_pr, rng) for needed in roles]
        treats += [{"forces": [{"kind": kind.value, "hex": rng.choice(camps), "units": raised}]}] * 3
    if spare >= price and (sites := [p for p in own if not prices.why_no_work(world, seat, work, p)]):
        treats.append({"works": [{"kind": work.value, "hex": rng.choice(sites)}]})
    if spare >= armies.upgrade_price(settings, 15):
        treats.append({"upgrades": [{"unit": rng.choice(units).id, "what": "Plasma", "points": 15}]})
    if spare >= 4 and not armies.over_the_chart(settings, settings.role(role), [*(u.role for u in force.units), role]):
        treats.append({"recruits": [random_unit(role, spare * settings.points_per_pr, rng) | {"force": force.id}]})
    return {"repairs": repairs} | rng.choice(treats)


def _control(view: View, rng: Random) -> Answer:
    """Gives two hexes to a player who has a force, so that a draft from paper stays playable."""
    owner = rng.choice(view.world.seats(Presence.PLAYING) or [NEUTRAL])
    return {"owner": owner, "hexes": [{"hex": place} for place in rng.sample(list(view.world.board.terrain), 2)]}


def _move(view: View, force: Force, rng: Random) -> Answer:
    by_air = force.airborne > 0 and rng.random() < 0.07
    reach = Reach(view, force, view.world.players[force.owner].pr, by_air)

    def appeal(place: Hex) -> int:
        if place in reach.defended and place != force.hex:
            return 400 if by_air else 16
        return 1 if view.world.control.get(place) == force.owner else 8

    places = list(reach.routes())
    return {"by_air": by_air, "to": rng.choices(places, [appeal(place) for place in places])[0]}
