"""Messages and options that name players, teams and places, or join other messages."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from fanion.engine.basics.messages import Message, Phrase, phrase, say
from fanion.engine.forms.fields import Option


def named(who: str | Sequence[str]) -> Message:
    """Returns the name of a seat or a team, or the names of several."""
    return say("{who:seat}", who=who)


def place_name(place: str) -> Message:
    """Returns the name of a place or a region, such as "Frost B2" or "Table 4"."""
    return say("{place:place}", place=place)


def named_place_options(places: Iterable[str]) -> list[Option]:
    """Returns an option for each place, under its name. `place_options` shows the id itself."""
    return list(map(_named_place_option, places))


@lru_cache(maxsize=4096)
def _named_place_option(place: str) -> Option:
    return Option(place, place_name(place))


def as_typed(text: str) -> Phrase:
    """Returns a phrase that reads the same in every language, for a name that someone has typed."""
    return phrase(text, text)


def side_by_side(first: object, second: object) -> Message:
    """Returns the message "first · second"."""
    return say("{first} · {second}", first=first, second=second)


def added_up(terms: Sequence[Message]) -> Message:
    """Returns the message "a + b + c", from one term or more."""
    working = terms[0]
    for term in terms[1:]:
        working = say("{first} + {second}", first=working, second=term)
    return working
