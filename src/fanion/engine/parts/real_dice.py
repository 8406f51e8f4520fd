"""Parts for a roll that a player may make with real dice, or leave to Fanion."""

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Preview
from fanion.engine.forms.fields import RealDice


def dice_field(count: int, name: str = "dice", label: Message | None = None, *, shown: bool = True) -> RealDice:
    """Returns the optional field for the faces of real dice."""
    help = say("Leave empty, and Fanion rolls.")
    return RealDice(name, label or say("Real dice"), count, optional=True, help=help, shown=shown)


def die_preview(*, real: bool) -> Preview:
    """Returns the preview of one die's roll, whose button says whether it is recorded or rolled."""
    return Preview(confirm=say("Record this roll") if real else say("Roll the die"))
