"""An organiser's maps: the list, and the ways to start one."""

import secrets
from collections.abc import Iterator

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from fanion.boards import sketch_checks, sketch_edits
from fanion.drawing.sketches import still_of_sketch
from fanion.drawing.stills import StillMap
from fanion.engine import Answer, Choice, Field, Number, Option, Refusal, Text, say, verbatim
from fanion.engine.basics.wording import Wording
from fanion.engine.forms.reading import fill
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.map_maker import Sketch
from fanion.formats.tiled import read_tiled
from fanion.formats.uploads import MOST_BYTES
from fanion.store.library import club_maps
from fanion.store.locks import transact
from fanion.store.models import ClubMap
from fanion.web.build.map_editor import own_map, picture_url, wording_for
from fanion.web.forms import posted
from fanion.web.site.access import creators_page
from fanion.web.site.html_wording import language
from fanion.web.site.rendering import page

_BOARDS = {
    "hexes": say("Hexagonal territories"),
    "squares": say("Square sectors"),
    "planets": say("Planets tiled with hexes"),
    "zones": say("Planets, zones and roads"),
}
_GRIDS = {"hexes": (12, 9), "squares": (7, 5)}
"""The columns and rows that an empty grid starts with."""
_LARGEST_THUMBNAIL = 600
"""A map with more cells than this gets no thumbnail."""


@creators_page
def library(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    maps = list(club_maps.maps_of(request.user))
    cards = [(each, _thumbnail(each, n), _title(installed_rulesets()[each.ruleset])) for n, each in enumerate(maps)]
    return page(request, "maps.html", cards=cards)


@creators_page
def new_map(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    given = posted.nest(request.POST or request.GET)
    if request.POST.get("_shown", request.POST.get("ruleset")) != request.POST.get("ruleset"):
        given.pop("players", None)
    form, confirming = fill(_fields, given, posted.read), "_confirm" in request.POST
    rules, error = _ruleset(form.answer), form.errors[0] if confirming and form.errors else None
    if confirming and not error:
        try:
            sketch = _first_sketch(request, rules, form.answer)
            made = club_maps.create(request.user, form.answer["name"], rules, form.answer["players"], sketch)
            return redirect("map-editor", made.pk)
        except Refusal as refusal:
            error = refusal
    return page(request, "new_map.html", form=form, error=error, tried=confirming, ruleset=rules.name)


@require_POST
@creators_page
def copy_map(request: HttpRequest, map_id: str) -> HttpResponse:
    club_map = own_map(request, map_id)
    name = Wording(language())(say("{name} (copy)", name=club_map.name[:70]))
    return redirect("map-editor", club_maps.duplicate(club_map, name).pk)


@require_POST
@creators_page
def delete_map(request: HttpRequest, map_id: str) -> HttpResponse:
    with transact():
        own_map(request, map_id).delete()
    return redirect("maps")


def _thumbnail(club_map: ClubMap, n: int) -> StillMap | None:
    sketch, maker = club_maps.sketch_of(club_map), club_maps.maker_of(club_map)
    if len(sketch.cells) > _LARGEST_THUMBNAIL:
        return None
    return still_of_sketch(sketch, maker, wording_for(club_map), picture=picture_url(club_map)).apart(n)


def _title(rules: AnyRuleset) -> str:
    return Wording(language(), rules.locale)(rules.title)


def _ruleset(answer: Answer) -> AnyRuleset:
    drawable = [rules for rules in installed_rulesets().values() if rules.maps]
    return next((rules for rules in drawable if rules.name == answer["ruleset"]), drawable[0])


def _fields(answer: Answer) -> Iterator[Field]:
    yield Text("name", say("Name of the map"))
    options = [
        Option(name, verbatim(_title(rules)), note=_BOARDS[rules.maps.board])
        for name, rules in installed_rulesets().items()
        if rules.maps
    ]
    yield Choice("ruleset", say("Rules"), options, initial=options[0].value)
    rules = _ruleset(answer)
    yield Number("players", say("Players"), rules.players[0], rules.players[-1], initial=rules.usual_players)
    sources = [Option("generated", say("A ready map to change")), Option("empty", say("An empty one"))]
    sources += [Option("tiled", say("A Tiled file"))] if rules.maps and rules.maps.board in _GRIDS else []
    yield Choice("source", say("Start from"), sources, initial="generated")


def _first_sketch(request: HttpRequest, rules: AnyRuleset, answer: Answer) -> Sketch:
    assert rules.maps
    if answer["source"] == "tiled":
        if not (upload := request.FILES.get("_tiled")):
            raise Refusal(say("Choose the file that Tiled saved."))
        return read_tiled(upload.read(MOST_BYTES + 1))
    if answer["source"] == "generated":
        sketch = rules.maps.generate(answer["players"], secrets.randbelow(10**9), language())
        if not sketch.regions:
            sketch.columns, sketch.rows = (length + 1 for length in sketch_checks.extent(sketch))
        return sketch
    sketch = Sketch(rules.maps.board)
    if sketch.board in _GRIDS:
        sketch.columns, sketch.rows = _GRIDS[sketch.board]
    else:
        sketch_edits.add_planet(sketch, rules.maps, Wording(language())(say("Planet {n}", n=1)))
    return sketch
