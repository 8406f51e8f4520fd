"""The organiser's announcement, which stays at the top of everyone's page."""

from collections.abc import Iterator
from dataclasses import dataclass

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Preview
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn
from fanion.engine.forms.fields import Answer, Field, Text
from fanion.engine.organiser.power import Power


@dataclass(kw_only=True)
class Announce(Power):
    def title(self, view: AnyView) -> Message:
        return say("Post an announcement")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        help = say("Leave it empty to take the last one down.") if view.public.notice else None
        yield Text("text", say("Announcement"), 1000, prose=True, optional=bool(view.public.notice), help=help)

    def check(self, view: AnyView, text: str) -> Preview:
        line = Line(say("It stays at the top of everyone’s page, and goes into the journal."))
        return Preview(lines=[line], confirm=say("Post it")) if text else Preview(confirm=say("Take it down"))

    def resolve(self, turn: AnyTurn, text: str) -> None:
        turn.public.notice = text
        turn.tell("organiser.announced" if text else "organiser.unpinned", text=text)
