"""A trial names its generated map by a seed alone, and that seed now gives an atoll for these numbers of players.

So each such trial that has a result gets, as its own map, the island that it was played on.
"""

import json
import math
from functools import partial
from random import Random

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from fanion.boards.hex_maps import HEX_MAPS
from fanion.boards.hexes import Hex, distance, hex_at, position
from fanion.boards.islands import island_round
from fanion.engine.rulesets import installed_rulesets
from fanion.engine.storage import dump

_PLAYERS = (5, 7, 8, 9, 10, 11)
_SPACING, _STRETCH, _MIDDLE = 4, 1.25, 30


def pin(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    on_islands = {name for name, rules in installed_rulesets().items() if rules.maps is HEX_MAPS}
    for trial in apps.get_model("store", "Trial").objects.using(editor.connection.alias).exclude(result=""):
        experiment = json.loads(trial.experiment)
        if experiment["ruleset"] in on_islands and experiment["players"] in _PLAYERS:
            for settings in (experiment["settings"], experiment["against"]):
                if settings is not None and not settings.get("map"):
                    settings["map"] = dump(island_round(partial(_ring, experiment["players"]), experiment["map_seed"]))
            trial.experiment = json.dumps(experiment)
            trial.save()


def _ring(players: int, rng: Random) -> list[Hex]:
    """Starts round an ellipse, or none if this try does not close it."""
    radius, first = _SPACING * 0.92 / (2 * math.sin(math.pi / players)), rng.uniform(0, math.tau)
    span = range(_MIDDLE - int(radius * 1.5) - 2, _MIDDLE + int(radius * 1.5) + 3)
    area = [hex_at(column, row) for column in span for row in span]
    starts: list[Hex] = []
    for n in range(players):
        angle = first + math.tau * n / players
        ideal = (radius * _STRETCH * math.cos(angle), radius / _STRETCH * math.sin(angle))
        beside = starts[-1:] + (starts[:1] if n == players - 1 else [])
        fitting = [place for place in area if all(distance(place, other) == _SPACING for other in beside)]
        fitting = [place for place in fitting if all(distance(place, o) > _SPACING for o in starts if o not in beside)]
        if not fitting:
            return []
        starts.append(min(fitting, key=lambda place: math.dist(_point(place), ideal)))
    return starts


def _point(place: Hex) -> tuple[float, float]:
    column, row = position(place)
    return (column - _MIDDLE) * math.sqrt(3) / 2, row - _MIDDLE + (column & 1) / 2


class Migration(migrations.Migration):
    dependencies = [("store", "0001_initial")]
    operations = [migrations.RunPython(pin)]
