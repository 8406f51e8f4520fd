"""`fanion map`: what Fanion reads in a Tiled file."""

import json
from pathlib import Path
from typing import Annotated

import typer

from fanion.boards import sketch_checks
from fanion.cli.rules_and_lists import AsJson
from fanion.engine import Refusal, say
from fanion.engine.basics.wording import Wording
from fanion.formats.tiled import read_tiled
from fanion.formats.uploads import MOST_BYTES

_LONGEST_DRAWN = 200


def show_map(
    file: Path,
    as_json: AsJson = False,
    png: Annotated[Path | None, typer.Option(help="Also draw it into this file.")] = None,
) -> None:
    """Show what Fanion reads in a Tiled map."""
    with file.open("rb") as stream:
        sketch = read_tiled(stream.read(MOST_BYTES + 1))
    cells, edges, pieces = len(sketch.cells), sketch_checks.count_edges(sketch), len(sketch_checks.pieces(sketch))
    if png:
        from fanion.drawing.export.posters import Poster
        from fanion.drawing.sketches import still_of_sketch
        from fanion.web.maps.palettes import palette

        if max(sketch_checks.extent(sketch)) > _LONGEST_DRAWN:
            raise Refusal(say("A map has at most {n} cells each way.", n=_LONGEST_DRAWN))
        png.write_bytes(Poster(still_of_sketch(sketch, None, Wording()), file.stem, []).png(palette(light=False), 2000))
    if as_json:
        print(json.dumps({"cells": cells, "edges": edges}))
    else:
        print(f"{cells} {sketch.board}, with {edges} shared edges.")
    if pieces > 1:
        typer.echo(f"Warning: the map is cut into {pieces} pieces.", err=True)
