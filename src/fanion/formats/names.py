"""Tells when two spellings are one person's name, or may be."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from fanion.formats.sheets import folded

_ALIKE = 0.8


def name_key(name: str) -> str:
    """Returns what is left of a name without its case, accents, spaces and punctuation."""
    return folded(name).replace(" ", "") or name.strip()


def look_alike(name: str, others: Iterable[str]) -> str | None:
    """Returns the first of the others that may be the same name, mistyped or cut short."""
    key, words = name_key(name), set(folded(name).split())
    matcher = SequenceMatcher(b=key)
    for other in others:
        other_key, other_words = name_key(other), set(folded(other).split())
        if re.findall(r"\d+", key) != re.findall(r"\d+", other_key):
            continue
        matcher.set_seq1(other_key)
        cut_short = words and other_words and (words < other_words or other_words < words)
        letters_in_common = matcher.quick_ratio()
        if cut_short or letters_in_common == 1 or (letters_in_common >= _ALIKE and matcher.ratio() >= _ALIKE):
            return other
    return None
