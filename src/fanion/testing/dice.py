"""Dice whose faces a test chooses."""

import re
from collections.abc import Mapping, Sequence


class LoadedDice:
    """Gives chosen faces to the rolls whose purpose matches a regular expression. Any other die shows 1.

    `always` maps a pattern to the face that every such die shows, or to the faces of a whole roll.
    """

    def __init__(self, always: Mapping[str, int | Sequence[int]] | None = None) -> None:
        self.always = dict(always or {})
        self.queued: dict[str, list[int]] = {}
        """By pattern, the faces that were loaded and have not been thrown yet."""
        self._thrown: list[tuple[str, int]] = []

    def load(self, pattern: str, *faces: int) -> None:
        """Makes the next dice whose purpose matches show these faces, once each."""
        self.queued.setdefault(pattern, []).extend(faces)

    def sides(self, pattern: str) -> list[int]:
        """Returns the number of sides of each die that has been thrown for such a purpose."""
        return [sides for purpose, sides in self._thrown if re.search(pattern, purpose)]

    def seed(self, name: str) -> None:
        """Loaded dice have no seed to publish."""

    def faces(self, seed: str, purpose: str, count: int, sides: int) -> list[int]:
        self._thrown += [(purpose, sides)] * count
        faces = [self._face(purpose, die) for die in range(count)]
        assert all(face <= sides for face in faces), f"{purpose} is rolled on {count}D{sides}, not {faces}"
        return faces

    def _face(self, purpose: str, die: int) -> int:
        for pattern, queue in self.queued.items():
            if queue and re.search(pattern, purpose):
                return queue.pop(0)
        for pattern, faces in self.always.items():
            if re.search(pattern, purpose):
                return faces if isinstance(faces, int) else faces[die]
        return 1
