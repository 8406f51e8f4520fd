"""Messages as HTML: names in bold, places as links, rolls as dice."""

from dataclasses import dataclass

from django.utils.translation import get_language
from markupsafe import Markup, escape

from fanion.engine import Message, say
from fanion.engine.basics.events import Roll
from fanion.web.site.signatures import SignedWording


def language() -> str:
    return "fr" if (get_language() or "").startswith("fr") else "en"


@dataclass
class HtmlWording(SignedWording):
    map_url: str = ""

    def __call__(self, message: Message) -> Markup:
        # Every piece has been through `literal`, or is markup built below from escaped parts.
        return Markup(super().__call__(message))

    def literal(self, text: str) -> str:
        return str(escape(text))

    def seat(self, seat: str) -> str:
        return f"<b>{super().seat(seat)}</b>"

    def place(self, place: str) -> str:
        return f'<a href="{self.map_url}?at={escape(place)}">{super().place(place)}</a>'

    def dice(self, roll: Roll) -> str:
        faces = [_die(roll, face) for face in roll.faces]
        real = f" <small>{self(say('(real dice)'))}</small>" if roll.seed is None else ""
        return f'<span class="dice">{"".join(faces)}</span>{real}'


def _die(roll: Roll, face: int) -> str:
    if roll.marks:
        return f'<span class="odd-die">{escape(roll.marks[face - 1])}</span>'
    if roll.sides == 6:
        return f'<svg class="die" viewBox="0 0 20 20" role="img" aria-label="{face}"><use href="#d{face}"/></svg>'
    return f'<span class="odd-die">{face}<small>/{roll.sides}</small></span>'
