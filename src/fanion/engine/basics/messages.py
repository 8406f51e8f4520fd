"""Things to say, kept unworded until the reader's language is known."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

LANGUAGES = ("en", "fr")


@dataclass(frozen=True)
class Mark:
    """Names an annotated type in pydantic's schema, so that the settings form can give it a widget of its own."""

    name: str

    def __get_pydantic_core_schema__(self, source: Any, handler: Callable[[Any], Any]) -> Any:
        schema = handler(source)
        return schema | {"metadata": schema.get("metadata", {}) | {"mark": self.name}}


Phrase = Annotated[dict[str, str], Mark("phrase")]
"""A club's own text, by language. It lives in settings, where no catalogue can translate it."""


@dataclass(slots=True, unsafe_hash=True)
class Message:
    """An English template and its arguments, to be worded in the reader's language.

    It is never changed once made. Like decisions and fields, it is not frozen, which would make it slow to build.
    """

    text: str
    args: Mapping[str, Any]


def say(text: str, /, **args: Any) -> Message:
    """Returns a message from an English template and its arguments. `Wording` lists the placeholders' formats."""
    return Message(text, args)


def verbatim(value: str | int | Phrase) -> Message:
    """Returns a message that shows a name or a figure as it is."""
    return Message("{value}", {"value": value})


def span(low: int, high: int) -> Message:
    """Returns a message for a run of a die's faces, such as "1–3"."""
    return verbatim(str(low) if low == high else f"{low}–{high}")


def phrase(en: str, fr: str) -> Phrase:
    """Returns a text in both languages, for a default setting."""
    return {"en": en, "fr": fr}
