"""Signs a person's words with their own name, even after their seat has changed hands."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from fanion.engine import Message, say
from fanion.engine.basics.wording import Wording, placeholders
from fanion.store.models import Written


@dataclass
class SignedWording(Wording):
    """A wording in which a message that quotes a former holder calls their seat by that holder's name."""

    signature: Callable[[str], tuple[str, str] | None] | None = None
    """Takes a note's code, and returns the seat and name of the former holder who wrote it."""

    def __call__(self, message: Message) -> str:
        if self.signature:
            for _, argument, spec in placeholders(message.text):
                if argument and spec == "prose" and (signed := self.signature(message.args[argument])):
                    seat, name = signed
                    return replace(self, names={**self.names, seat: self.former_name(name)}, signature=None)(message)
        return super().__call__(message)

    def writer(self, written: Written) -> str:
        """Returns the name under a story or a photo, as plain text."""
        return self.former_name(written.former_holder.name) if written.former_holder else self.name(written.author)

    def former_name(self, name: str) -> str:
        return name or self.translate(say("A former player").text)
