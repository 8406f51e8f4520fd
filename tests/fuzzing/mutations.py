"""Sound files and forms, spoilt at random. `make fuzz` sets the scale and the seed."""

import io
import json
import os
import re
import traceback
import zipfile
from random import Random

from fanion.engine import Refusal

SCALE, SEED = int(os.environ.get("FANION_FUZZ_SCALE", 1)), os.environ.get("FANION_FUZZ_SEED", "0")
WORDS = [
    *("", " ", "0", "-1", "1.5", "1e999", "NaN", "inf", "²", "٣", "2147483648", "9" * 20, "9" * 5000, "x" * 300),
    *("\0", "\n", "\u2028", "\ufeff", "'", '"', "[", "{x}", "%s", "../..", "<a>", "&#0;", "\\ud800", "true", "p1"),
]
VALUES = [None, True, 0, -1, 2**63, 1.5, float("inf"), "\ud800", [], {}, [[]], [None], {"": None}, *WORDS]
_WORD = re.compile(rb"[0-9]+|[A-Za-z_]+")
_NUMBER = re.compile(rb"[0-9]+")


def fuzz(rounds, attempt):
    """Each attempt must end well or be refused. Fails with one example of each other ending."""
    faults, accepted = {}, 0
    for n in range(rounds * SCALE):
        try:
            attempt(Random(f"{SEED}/{n}"))
            accepted += 1
        except Refusal as refusal:
            str(refusal).encode()
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A panic in a Rust library is no Exception.
            frames = traceback.extract_tb(error.__traceback__)
            own = [f"{frame.filename}:{frame.lineno}" for frame in frames if "/fanion/" in frame.filename]
            faults.setdefault((type(error), *own[-1:]), f"round {n}: {error!r:.200} at {own[-3:]}")
    assert not faults, "\n".join(faults.values())
    assert accepted or rounds * SCALE < 100, "Every attempt was refused, so none went deep."


def spoilt(data, rng):
    """A zip is mostly spoilt inside, and JSON mostly stays JSON, so as to get past the outer checks."""
    if data.startswith(b"PK") and rng.random() < 0.85:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
            chosen = rng.choice(old.namelist())
            for name in old.namelist():
                new.writestr(name, spoilt(old.read(name), rng) if name == chosen else old.read(name))
        return file.getvalue()
    if data.startswith(b"{") and b"}\n{" not in data and rng.random() < 0.8:
        return json.dumps(spoilt_value(json.loads(data), rng)).encode()
    for _ in range(rng.choice((1, 1, 2, 4))):
        data = _edited(data, rng)
    return data


def spoilt_value(value, rng):
    if not value or not isinstance(value, dict | list) or rng.random() < 0.1:
        return rng.choice(VALUES)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.1:
        del copy[key]
    else:
        copy[key] = spoilt_value(copy[key], rng)
    return copy


def _edited(data, rng):
    start, kind = rng.randrange(len(data) + 1), rng.random()
    if kind < 0.6 and (word := (_NUMBER if kind < 0.3 else _WORD).search(data, start)):
        return data[: word.start()] + rng.choice(WORDS).encode() + data[word.end() :]
    if kind < 0.8:
        return data[:start] + rng.randbytes(1) + data[start + 1 :]
    end = start + rng.choice((1, 10, 100, len(data)))
    return data[:start] + data[start:end] * rng.choice((0, 0, 2)) + data[end:]
