"""Where die faces come from. docs/dice.md describes the scheme."""

import hashlib
import hmac
from collections.abc import Iterable, Mapping
from typing import Protocol

from fanion.engine.basics.events import Roll


class Dice(Protocol):
    """A source of die faces. Tests and simulations plug in their own."""

    def faces(self, seed: str, purpose: str, count: int, sides: int) -> list[int]:
        """Returns the faces for a purpose, under the seed of that name."""

    def seed(self, name: str) -> str | None:
        """Returns the seed of that name, or None if these dice have nothing to publish."""


def fingerprint(seed: str) -> str:
    """Returns the hash that is published before a seed is used."""
    return hashlib.sha256(seed.encode()).hexdigest()


def faces_from(seed: str, purpose: str, count: int, sides: int) -> list[int]:
    """Each face is a 256-bit number modulo the sides, so the bias is below 2**-240."""
    digests = (hmac.digest(seed.encode(), f"{purpose}#{die}".encode(), "sha256") for die in range(count))
    return [int.from_bytes(digest) % sides + 1 for digest in digests]


class SeededDice:
    """Derives each named seed from one master key, which never enters the state or the journal."""

    def __init__(self, master: str, inherited: Mapping[str, str | None] | None = None) -> None:
        """`inherited` holds the seeds that were sealed before an import, with None for any that was withheld."""
        self._master, self._inherited = master.encode(), inherited or {}
        self._derived: dict[str, str] = {}

    def seed(self, name: str) -> str | None:
        return self._inherited[name] if name in self._inherited else self.derive(name)

    def derive(self, name: str) -> str:
        if name not in self._derived:
            self._derived[name] = hmac.digest(self._master, name.encode(), "sha256").hex()
        return self._derived[name]

    def faces(self, seed: str, purpose: str, count: int, sides: int) -> list[int]:
        return faces_from(self.seed(seed) or self.derive(seed), purpose, count, sides)


class RecordedDice:
    """Dice that give each purpose the faces that a journal recorded for it."""

    def __init__(self, rolls: Iterable[Roll]) -> None:
        self._faces = {roll.purpose: roll.faces for roll in rolls}

    def seed(self, name: str) -> None:
        return None

    def faces(self, seed: str, purpose: str, count: int, sides: int) -> list[int]:
        return list(self._faces[purpose])
