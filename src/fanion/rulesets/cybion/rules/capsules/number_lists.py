"""Capsules' numbers as a referee types them: "3, 17, 40-45"."""

import re

from fanion.engine import Refusal, say

_RUN = re.compile("([0-9]{1,4})(?:-([0-9]{1,4}))?")


def read(text: str, highest: int, field: str) -> list[int]:
    numbers: set[int] = set()
    for word in re.findall("[^ ,;]+", re.sub(" ?[-–] ?", "-", text)):
        run = _RUN.fullmatch(word)
        first, last = (int(run[1]), int(run[2] or run[1])) if run else (0, 0)
        if not 1 <= first <= last <= highest:
            problem = say("“{value}” is not a capsule. They are numbered from 1 to {n}.", value=word[:20], n=highest)
            raise Refusal(problem, "CYB-6", field=field)
        numbers.update(range(first, last + 1))
    return sorted(numbers)
