"""The maps that organisers draw. Every step is saved as it is made, and can be undone."""

import hashlib
import json
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Max, QuerySet

from fanion.boards import sketch_checks
from fanion.engine import Refusal, say
from fanion.engine.ruleset.installed import find_ruleset, installed_rulesets
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.map_maker import MapMaker, Sketch
from fanion.engine.ruleset.serialising import dump, load
from fanion.formats.photos import to_jpeg
from fanion.store import codes
from fanion.store.locks import transact
from fanion.store.models import Campaign, ClubMap

UNDO_STEPS = 100
PICTURE_SIDE = 2400
BACKDROP = "map"
"""The `battle` of the photo that holds a campaign's copy of its map's picture."""


def maps_of(owner: User, ruleset: AnyRuleset | None = None) -> QuerySet[ClubMap]:
    """Returns the owner's maps that can be opened, or only those that a ruleset can play on."""
    drawable = {name: rules.maps for name, rules in installed_rulesets().items() if rules.maps}
    names = [name for name, maker in drawable.items() if not ruleset or maker is ruleset.maps]
    return owner.maps.filter(ruleset__in=names)


def maker_of(club_map: ClubMap) -> MapMaker:
    maker = find_ruleset(club_map.ruleset).maps
    assert maker
    return maker


def create(owner: User, name: str, ruleset: AnyRuleset, players: int, sketch: Sketch) -> ClubMap:
    assert ruleset.maps
    if sketch.board != ruleset.maps.board:
        kinds = {"hexes": say("hexes"), "squares": say("squares")}
        text = say("This map is made of {kind}, which these rules are not played on.", kind=kinds[sketch.board])
        raise Refusal(text)
    if not sketch.regions and max(size := sketch_checks.extent(sketch)) > sketch_checks.LONGEST_SIDE:
        text = say(
            "This map is {a} cells by {b}, and the limit is {n}.", a=size[0], b=size[1], n=sketch_checks.LONGEST_SIDE
        )
        raise Refusal(text)
    with transact():
        made = owner.maps.create(id=codes.random_code(10).lower(), name=name, ruleset=ruleset.name, players=players)
        made.versions.create(number=1, sketch=_written(sketch))
    return made


def duplicate(club_map: ClubMap, name: str) -> ClubMap:
    with transact():
        made = create(club_map.owner, name, find_ruleset(club_map.ruleset), club_map.players, sketch_of(club_map))
        if club_map.picture_hash:
            set_picture(made, club_map.picture)
            made.versions.update(picture_hash=made.picture_hash)
            made.save()
    return made


def sketch_of(club_map: ClubMap) -> Sketch:
    stored = json.loads(club_map.versions.get(number=club_map.version).sketch)
    return sketch_checks.filled_in(load(Sketch, stored), maker_of(club_map))


def go_to(club_map: ClubMap, number: int | None) -> None:
    """Moves the map back or forth to a version, if that is still kept."""
    if number is not None and (version := club_map.versions.filter(number=number).only("picture_hash").first()):
        club_map.version, club_map.picture_hash = number, version.picture_hash


def step_back(club_map: ClubMap) -> int | None:
    """Returns the version that undoing leads to, if any."""
    parent = club_map.versions.filter(number=club_map.version).values_list("parent", flat=True).get()
    return parent if club_map.versions.filter(number=parent or 0).exists() else None


def step_forward(club_map: ClubMap) -> int | None:
    """Returns the version that redoing leads to, if any."""
    latest: int | None = club_map.versions.filter(parent=club_map.version).aggregate(n=Max("number"))["n"]
    return latest


def record(club_map: ClubMap, sketch: Sketch) -> None:
    """Stores the sketch as a step after the present version, if it differs from it. The caller saves the map."""
    same_picture = club_map.versions.filter(number=club_map.version, picture_hash=club_map.picture_hash).exists()
    if sketch != sketch_of(club_map) or not same_picture:
        number = club_map.versions.aggregate(n=Max("number"))["n"] + 1
        club_map.versions.create(
            number=number, parent=club_map.version, sketch=_written(sketch), picture_hash=club_map.picture_hash
        )
        club_map.versions.filter(number__lt=number - UNDO_STEPS).delete()
        club_map.pictures.exclude(hash__in=club_map.versions.values("picture_hash")).delete()
        club_map.version = number


def read_picture(name: str, data: bytes) -> bytes:
    return to_jpeg(name, data, PICTURE_SIDE)


def set_picture(club_map: ClubMap, jpeg: bytes) -> None:
    club_map.picture_hash = hashlib.sha256(jpeg).hexdigest()
    club_map.pictures.get_or_create(hash=club_map.picture_hash, defaults={"jpeg": jpeg})


def settings_of(club_map: ClubMap) -> dict[str, Any]:
    sketch = sketch_of(club_map)
    if not sketch.cells:
        raise Refusal(say("The map is still empty."))
    return maker_of(club_map).settings(sketch)


def lend_picture(club_map: ClubMap, campaign: Campaign) -> None:
    if sketch_of(club_map).backdrop:
        campaign.photos.get_or_create(battle=BACKDROP, author="organiser", defaults={"jpeg": club_map.picture})


def _written(sketch: Sketch) -> str:
    """Returns the sketch as JSON text, since PostgreSQL's own JSON would reorder the planets."""
    return json.dumps(dump(sketch), separators=(",", ":"))
