"""One post to the map editor: its fields, then its buttons and strokes, in order.

A post works on the map as it is now, whatever another tab has drawn, and writes only the fields that were edited.
A page that gets no reply sends its strokes again under the same key, and they are done only once.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from django.core import signing
from django.http import QueryDict

from fanion.boards import sketch_checks, sketch_edits
from fanion.drawing.boards import hexes, sectors
from fanion.drawing.sketches import canvas
from fanion.engine import Answer, Field, Number, Refusal, Text, say
from fanion.engine.basics.wording import Wording
from fanion.engine.display.scene import Backdrop
from fanion.engine.forms.fields import Fields
from fanion.engine.forms.reading import Form, fill, starting_from
from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.ruleset.map_maker import Sketch
from fanion.formats.photos import shape_of
from fanion.store import codes
from fanion.store.library import club_maps
from fanion.store.models import ClubMap
from fanion.web.forms import posted

SELECT, ERASE, ROAD, PICTURE = "select", "erase", "road", "picture"
_NUDGES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_STRETCHES = {"larger": (1, 1), "smaller": (-1, -1), "taller": (0, 1), "flatter": (0, -1)}


@dataclass
class EditorPost:
    """One post to the editor, and the sketch as it changes it."""

    club_map: ClubMap
    data: QueryDict
    word: Wording
    sketch: Sketch = field(init=False)
    error: Refusal | None = None
    mistyped: dict[str, Form] = field(default_factory=dict)

    def __post_init__(self) -> None:
        key = self.data.get("_key")
        self._key = codes.hashed(key) if key else ""
        if self._key and self._key == self.club_map.last_post:
            club_maps.go_to(self.club_map, self.club_map.before_last_post)
        self.rules, self.maker = find_ruleset(self.club_map.ruleset), club_maps.maker_of(self.club_map)
        self.sketch = club_maps.sketch_of(self.club_map)
        self.tool = self.data.get("_tool", SELECT)
        self.place, self.planet = self.data.get("_place", ""), self.data.get("_planet", "")
        self.fine, self.all_alike = bool(self.data.get("_fine")), bool(self.data.get("_alike"))

    def run(self, jpeg: bytes | None) -> None:
        """Applies the post and saves the map. A wrong field holds back the buttons, which would take it off screen."""
        before = self.club_map.version
        self._read_fields()
        try:
            if jpeg:
                self._lay_picture(jpeg)
            for action in [] if self.mistyped else self.data.getlist("_do"):
                verb, _, what = action.partition(":")
                self._do(verb, what)
        except Refusal as refusal:
            self.error = refusal
        club_maps.record(self.club_map, self.sketch)
        if self.club_map.version != before:
            self.club_map.last_post, self.club_map.before_last_post = self._key, before
        self.club_map.save()

    @property
    def shown(self) -> str:
        """Returns the stored values of the page's fields, signed. A post brings them back, to tell what was edited."""
        return signing.dumps({name: values for name, _, values in self._parts()})

    def forms(self) -> dict[str, Form]:
        shown = {
            name: fill(starting_from(fields, values), {}, posted.read, name) for name, fields, values in self._parts()
        }
        return shown | self.mistyped

    def _parts(self) -> Iterator[tuple[str, Fields, Answer]]:
        if self.place in self.sketch.cells:
            yield "cell", self.maker.cell_fields, self.sketch.cells[self.place]
        if self.planet in self.sketch.regions:
            yield "planet", self.maker.region_fields, self.sketch.regions[self.planet]
        yield "map", self._own_fields, {"name": self.club_map.name, "players": self.club_map.players}

    def _own_fields(self, answer: Answer) -> Iterator[Field]:
        yield Text("name", say("Name of the map"))
        yield Number("players", say("Players"), self.rules.players[0], self.rules.players[-1])

    def _read_fields(self) -> None:
        given, shown = posted.nest(self.data), posted.signed(self.data.get("_shown", ""))
        for name, fields, values in self._parts():
            if isinstance(given.get(name), dict):
                form = fill(starting_from(fields, values), given[name], posted.read, name)
                typed = {each.field.name: each.value for each in form.fields if each.field.shown and not each.error}
                opened_with = shown.get(name, values)
                values |= {key: value for key, value in typed.items() if value != opened_with.get(key)}
                if form.errors:
                    self.mistyped[name] = form
            if name == "map":
                self.club_map.name, self.club_map.players = values["name"], values["players"]

    def _do(self, verb: str, what: str) -> None:
        sketch = self.sketch
        if verb in ("undo", "redo"):
            self._travel(club_maps.step_back if verb == "undo" else club_maps.step_forward)
        elif verb == "tap":
            self._use(self.tool, [what])
        elif verb == "stroke":
            tool, _, places = what.partition(":")
            self._use(tool, places.split(","))
        elif verb == "show":
            self.planet, self.place = what, ""
        elif verb == "add-planet" and sketch.regions:
            name = self.word(say("Planet {n}", n=len(sketch.regions) + 1))
            self.planet, self.place, self.tool = sketch_edits.add_planet(sketch, self.maker, name), "", SELECT
        elif verb == "remove-planet":
            sketch_edits.remove_planet(sketch, self.planet)
        elif verb == "room" and what in _NUDGES and not sketch.regions:
            step = (sectors.SIZE, sectors.SIZE) if sketch.board == "squares" else (hexes.WIDTH, hexes.HEIGHT)
            sketch_edits.make_room(sketch, what, step)
            self.place = ""
        elif verb == "turn" and sketch.board == "hexes":
            sketch.pointy = not sketch.pointy
        elif verb == PICTURE:
            self._adjust_picture(what)

    def _travel(self, way: Callable[[ClubMap], int | None]) -> None:
        club_maps.record(self.club_map, self.sketch)
        club_maps.go_to(self.club_map, way(self.club_map))
        self.sketch = club_maps.sketch_of(self.club_map)

    def _use(self, tool: str, places: list[str]) -> None:
        sketch, last = self.sketch, places[-1]
        brush = next((brush for brush in self.maker.brushes if brush.name == tool), None)
        if self.all_alike and (tool == ERASE or (brush and not brush.wipes)):
            places = sketch_edits.alike(sketch, places)
        if sketch.board == "planets" and self.planet not in sketch.regions:
            self.planet = last.rpartition("-")[0]
        elif brush:
            sketch_edits.paint(sketch, self.maker, brush, places)
        elif tool == ERASE:
            sketch_edits.erase(sketch, places)
        elif tool == ROAD and sketch.board == "zones":
            ends = places if len(places) > 1 else [self.place, last]
            for start, end in pairwise(ends):
                sketch_edits.toggle_road(sketch, start, end)
            self.place = "" if ends[0] else last
        elif tool == SELECT:
            self.place, self.planet = last, last.rpartition("-")[0]

    def _lay_picture(self, jpeg: bytes) -> None:
        if not self.sketch.regions:
            club_maps.set_picture(self.club_map, jpeg)
            self._adjust_picture("fit")
            self.tool = PICTURE

    def _adjust_picture(self, how: str) -> None:
        sketch = self.sketch
        step, factor = (2, 1.005) if self.fine else (20, 1.06)
        if how == "fit" and self.club_map.picture_hash:
            left, top, width, height = canvas(sketch, self.maker, self.word, None, "").layout.frame
            tall = width * shape_of(self.club_map.picture)
            sketch.backdrop = Backdrop(round(left), round(top + (height - tall) / 2), round(width), max(1, round(tall)))
        elif how == "remove":
            sketch.backdrop, self.tool = None, SELECT
        elif how in _NUDGES:
            sketch_edits.move_picture(sketch, *(step * way for way in _NUDGES[how]))
        elif how in _STRETCHES:
            sketch_edits.stretch_picture(sketch, *(factor**way for way in _STRETCHES[how]))
        elif dragged := re.fullmatch("(-?[0-9]{1,6}),(-?[0-9]{1,6})", how):
            sketch_edits.move_picture(sketch, int(dragged[1]), int(dragged[2]))

    @property
    def size(self) -> tuple[int, int]:
        """Returns how many cells there are across and down, as the map is drawn."""
        columns, rows = sketch_checks.extent(self.sketch)
        return (rows, columns) if self.sketch.pointy else (columns, rows)
