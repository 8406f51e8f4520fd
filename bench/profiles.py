"""Where the time of random bots' campaigns goes. The profiler overstates short functions."""

import cProfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import fanion
from bench import playing
from bench.samples import rate

_SECONDS = 4
_TOP = 15
_PACKAGE = Path(fanion.__file__).parent


def lines(ruleset: str) -> Iterator[str]:
    work = playing.decisions(ruleset)
    with cProfile.Profile(builtins=False) as profile:
        rate(work, _SECONDS)
    layers, functions = Counter[str](), Counter[str]()
    for entry in profile.getstats():
        assert not isinstance(entry.code, str)
        layer, file = _whereabouts(entry.code.co_filename)
        microseconds = round(entry.inlinetime * 1e6)
        layers[layer] += microseconds
        functions[f"{file}: {entry.code.co_qualname.partition('.<locals>')[0]}" if file else layer] += microseconds
    total = layers.total()
    yield f"{ruleset}: " + ", ".join(f"{layer} {spent / total:.0%}" for layer, spent in layers.most_common())
    yield from (f"  {spent / total:6.1%}  {name}" for name, spent in functions.most_common(_TOP))


def _whereabouts(filename: str) -> tuple[str, str]:
    """A function's layer and file. A dataclass's generated methods have no file."""
    path = Path(filename)
    if path.is_relative_to(_PACKAGE):
        inside = path.relative_to(_PACKAGE)
        return inside.parts[0], inside.as_posix()
    return ("dataclasses", "") if filename == "<string>" else ("libraries", path.name)
