"""Armies as combat groups of models: who may see one (AMJ-4), and how one is typed in."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from fanion.engine import Answer, Choice, Field, Group, Message, Number, Option, SeatId, Text, say, verbatim
from fanion.engine.parts.army_lists import ArmyList
from fanion.rulesets.amjh.settings import Settings
from fanion.rulesets.amjh.state import Army, CombatGroup, Marker, Model, Turn, View, army_id

MOST_TV = 10_000


def seen(view: View, marker: Marker) -> Army | None:
    """Returns the army behind a marker, if this viewer is its owner, an ally or its stand-in."""
    for drawer in (view.drawers.get(view.allies_of(marker.owner)), *view.drawers.values()):
        if drawer and (army := drawer.armies.get(marker.id)):
            return army
    return None


def known(view: View, marker: Marker) -> Army:
    """Returns the army behind a marker, for a viewer who is sure to see it."""
    army = seen(view, marker)
    assert army is not None, f"{view.viewer} cannot see {marker.id}."
    return army


def of(view: View, seat: SeatId) -> dict[int, Army]:
    """Returns a player's armies by number. The viewer must be that player or an ally."""
    held = view.drawers[view.allies_of(seat)].armies
    numbers = range(1, view.settings.most_armies + 1)
    return {number: army for number in numbers if (army := held.get(army_id(seat, number)))}


def free(view: View, seat: SeatId) -> dict[int, Army]:
    """Returns a player's armies that no carried battle locks, by number."""
    locked = view.world.locked(seat)
    return {number: army for number, army in of(view, seat).items() if number not in locked}


def copies(view: View, seat: SeatId) -> dict[int, Army]:
    """Returns copies of a player's free armies, for a preview to work on."""
    return {number: army.copy() for number, army in free(view, seat).items()}


def store(turn: Turn, seat: SeatId, armies: dict[int, Army]) -> None:
    """Replaces all of a player's free armies with these."""
    held = turn.drawers[turn.allies_of(seat)].armies
    for number in free(turn, seat).keys() - armies.keys():
        del held[army_id(seat, number)]
    held.update((army_id(seat, number), army) for number, army in armies.items())


def forget_sightings(turn: Turn, marker: Marker) -> None:
    """Erases what anyone has learnt of an army, once everyone has seen it leave the map."""
    for drawer in turn.drawers.values():
        drawer.sightings.pop(marker.id, None)


def take_off_map(turn: Turn, marker: Marker) -> None:
    marker.place = marker.came_from = None
    forget_sightings(turn, marker)


def disband(turn: Turn, marker: Marker) -> None:
    del turn.world.markers[marker.id], turn.drawers[turn.allies_of(marker.owner)].armies[marker.id]
    forget_sightings(turn, marker)


def level_field(settings: Settings, initial: int | None, *, label: Message | None = None, shown: bool = True) -> Field:
    options = [Option(str(level), verbatim(level)) for level in settings.levels]
    return Choice("pl", label or say("Priority level"), options, initial=str(initial) if initial else None, shown=shown)


def model_fields(settings: Settings, row: Answer) -> Iterator[Field]:
    yield Text("name", say("Model"), 60)
    yield Number("tv", say("TV each"), 1, MOST_TV)
    yield Number("count", say("How many"), 1, 20, initial=1)
    profiles = [Option(str(n), verbatim(profile.name)) for n, profile in enumerate(settings.profiles)]
    yield Choice("profile", say("Damage track"), profiles, initial="0")


def group_fields(settings: Settings, row: Answer) -> Iterator[Field]:
    yield Text("name", say("Group’s name"), 60)
    yield Group("models", say("Models"), partial(model_fields, settings), say("Add a model"), 30, least=1, initial=[{}])


def groups_field(settings: Settings) -> Field:
    return Group("groups", say("Combat groups"), partial(group_fields, settings), say("Add a combat group"), 20)


def groups_of(army: ArmyList) -> list[Answer]:
    """Turns an army list into rows for `groups_field`. Identical models share a row.

    A list with no groups of its own makes one group.
    """
    groups: dict[str, Counter[tuple[str, int | None]]] = defaultdict(Counter)
    for unit in army.units:
        model = (unit.custom_name or unit.name)[:60], math.ceil(unit.points) if unit.priced else None
        groups[(unit.group or army.name or "1")[:60]][model] += 1
    return [
        {"name": group, "models": [{"name": name, "tv": tv, "count": n} for (name, tv), n in models.items()]}
        for group, models in groups.items()
    ]


def new_models(settings: Settings, prefix: str, rows: list[Answer]) -> list[Model]:
    """Makes the models that these rows describe. Identical ones are numbered, to tell their tracks apart."""
    models: list[Model] = []
    for row in rows:
        profile = settings.profiles[int(row["profile"])]
        for copy in range(1, row["count"] + 1):
            name = f"{row['name']} {copy}" if row["count"] > 1 else row["name"]
            models.append(Model(f"{prefix}m{len(models) + 1}", name, row["tv"], list(profile.boxes), profile.infantry))
    return models


def new_groups(settings: Settings, prefix: str, rows: list[Answer]) -> list[CombatGroup]:
    return [
        CombatGroup(f"{prefix}g{n}", row["name"], new_models(settings, f"{prefix}g{n}", row["models"]))
        for n, row in enumerate(rows, 1)
    ]
