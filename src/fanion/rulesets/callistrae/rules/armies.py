"""Lists of units: how they are typed, what they cost and what the chart allows."""

from collections import Counter
from collections.abc import Iterable, Iterator

from fanion.boards.hexes import Hex
from fanion.engine import Answer, Choice, Field, Message, Number, Option, Refusal, SeatId, Text, say, verbatim
from fanion.engine.parts.army_lists import ListedUnit
from fanion.rulesets.callistrae.settings import Role, Settings
from fanion.rulesets.callistrae.state import Force, Kind, Turn, Unit, World
from fanion.rulesets.callistrae.text.terms import in_points

MOST_UNIT_POINTS = 9999

# Army builders' categories, from several editions and in both languages. Any other is left for the player to pick.
_CATEGORIES = {
    Role.HQ: (
        "hq",
        "qg",
        "character",
        "characters",
        "personnage",
        "personnages",
        "epic hero",
        "leader",
        "command",
        "high command",
    ),
    Role.TROOPS: ("troops", "troupes", "battleline", "ligne"),
    Role.ELITES: ("elites", "elite", "élite", "élites", "retinue"),
    Role.FAST_ATTACK: ("fast attack", "attaque rapide"),
    Role.HEAVY_SUPPORT: ("heavy support", "soutien"),
    Role.TRANSPORT: (
        "dedicated transport",
        "transport",
        "transport assigné",
        "transports assignés",
        "dedicated transports",
        "heavy transport",
    ),
}
_ROLE_OF = {category: role.value for role, categories in _CATEGORIES.items() for category in categories}


def unit_fields(settings: Settings, row: Answer, *, role_later: bool = False) -> Iterator[Field]:
    yield Text("name", say("Unit"))
    yield Choice("role", say("Role"), [Option(role.value, settings.role(role)) for role in Role], optional=role_later)
    yield Number("points", say("Points"), 1, MOST_UNIT_POINTS)


def listed_row(settings: Settings, unit: ListedUnit) -> Answer:
    own = {name.casefold(): role.value for role, names in settings.role_names.items() for name in names.values()}
    return {"name": unit.label, "role": (_ROLE_OF | own).get(unit.category.casefold()), "points": unit.whole_points}


def new_unit(unit_id: str, row: Answer) -> Unit:
    return Unit(unit_id, row["name"], Role(row["role"]), row["points"])


def unit_option(settings: Settings, unit: Unit, price: Message | None = None) -> Option:
    return Option(unit.id, verbatim(unit.name), note=settings.role(unit.role), price=price or in_points(unit.points))


def points(units: Iterable[Unit]) -> int:
    return sum(unit.points for unit in units)


def price_in_pr(settings: Settings, army_points: int) -> int:
    """CAL-8: returns the Pr that buy so many army points, rounded up."""
    return -(-army_points // settings.points_per_pr)


def upgrade_price(settings: Settings, army_points: int) -> int:
    """CAL-9: returns the price of an upgrade, which has a floor and is never a refund."""
    return max(settings.least_upgrade_price, price_in_pr(settings, army_points))


def over_the_chart(settings: Settings, force: Message, roles: Iterable[str]) -> Refusal | None:
    """CAL-9: refuses a force that would have more units of a role than the army chart allows."""
    count = Counter(roles)
    for role, (_, most) in settings.chart.items():
        if count[role] > most:
            text = say(
                "{force} would have {n} {role}, and the chart allows {most}.",
                force=force,
                n=count[role],
                role=settings.role(role),
                most=most,
            )
            return Refusal(text, "CAL-9")
    return None


def required_roles(settings: Settings, kind: Kind) -> list[Role]:
    """Lists the roles that a new force must fill, which are never none (CAL-1, CAL-10, CAL-12)."""
    if kind is Kind.FAD:
        return [Role.TROOPS] * settings.fad_troops or [Role.TROOPS]
    return [role for role, (least, _) in settings.chart.items() for _ in range(least)] or [Role.TROOPS]


def requirements(settings: Settings, kind: Kind) -> list[Message]:
    return [
        say("{n} {role}", n=n, role=settings.role(role)) for role, n in Counter(required_roles(settings, kind)).items()
    ]


def short_of_units(settings: Settings, kind: Kind, roles: Iterable[str], rule: str) -> Refusal | None:
    count, required = Counter(roles), Counter(required_roles(settings, kind))
    if all(count[role] >= least for role, least in required.items()):
        return None
    return Refusal(say("A {kind} needs at least {needs}.", kind=kind.value, needs=requirements(settings, kind)), rule)


def raise_force(turn: Turn, force_id: str, seat: SeatId, kind: Kind, place: Hex, units: list[Unit]) -> Force:
    number = 1 + max((force.number for force in turn.world.forces_of(seat) if force.kind is kind), default=0)
    force = Force(
        force_id, seat, kind, number, place, units, turn.settings.airborne_assaults if kind is Kind.FAC else 0
    )
    fellows = [other.airborne for other in turn.world.forces_of(seat) if other.kind is Kind.FAC]
    if turn.settings.airborne_shared and fellows:
        force.airborne = min(force.airborne, max(fellows))
    turn.world.forces[force_id] = force
    put(turn.world, force, place)
    return force


def put(world: World, force: Force, place: Hex) -> None:
    force.arrival = 1 + max((other.arrival for other in world.forces_at(place)), default=0)
    force.came_from = force.hex if force.hex != place else None
    force.hex = place
