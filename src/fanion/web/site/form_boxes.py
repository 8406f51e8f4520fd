"""A player's latest results, as a row of lettered boxes."""

from functools import cache

from markupsafe import Markup

from fanion.engine import say
from fanion.engine.basics.wording import Wording

_RESULTS = {
    "W": ("won", say("Victory")),
    "D": ("drawn", say("A draw")),
    "L": ("lost", say("Defeat")),
    "?": ("waiting", say("To confirm")),
}


@cache
def form_boxes(form: str, language: str) -> Markup:
    """There are few different rows, and a page may have hundreds, so each is built once."""
    if not form:
        return Markup('<span class="run"></span>')
    word = Wording(language)
    letters = dict(zip(_RESULTS, [*word(say("W D L")).split(), "?"], strict=True))
    boxes = Markup().join(Markup('<i class="{}">{}</i>').format(_RESULTS[each][0], letters[each]) for each in form)
    spoken = ", ".join(word(_RESULTS[each][1]) for each in form)
    return Markup('<span class="run" role="img" aria-label="{}">{}</span>').format(spoken, boxes)
