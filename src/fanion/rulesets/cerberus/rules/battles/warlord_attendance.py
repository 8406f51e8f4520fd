"""Whether Grand Warlords come to a battle (CER-23), and what that leaves each player to choose (CER-24)."""

from enum import Enum, auto

from fanion.engine import Line, SeatId, say
from fanion.rulesets.cerberus.rules import missions
from fanion.rulesets.cerberus.state import Approval, Challenge, Command, Format, View


class Attendance(Enum):
    ABSENT = auto()
    OPTIONAL = auto()
    REQUIRED = auto()


def of(view: View, battle: Challenge) -> Attendance:
    if battle.format is not Format.STANDARD:
        return Attendance.REQUIRED
    special = any(mission.warlords for mission in missions.in_force(view, battle))
    return Attendance.OPTIONAL if special or battle.points >= view.settings.warlord_points else Attendance.ABSENT


def line(view: View, battle: Challenge) -> Line:
    texts = {
        Attendance.ABSENT: say("Grand Warlords may not attend under {n} points.", n=view.settings.warlord_points),
        Attendance.OPTIONAL: say("Grand Warlords may attend."),
        Attendance.REQUIRED: say("Grand Warlords must attend."),
    }
    return Line(texts[of(view, battle)], rule="CER-23")


def choices(view: View, battle: Challenge, seat: SeatId) -> list[Command]:
    """Lists who may lead a player's army. With no approved Grand Warlord, it is a lieutenant with a rolled trait."""
    warlord = view.world.players[seat].warlord
    if not warlord or warlord.approval in (Approval.ASKED, Approval.REFUSED):
        return [Command.ROLLED]
    allowed = {
        Attendance.ABSENT: [Command.ABSENT, Command.ROLLED],
        Attendance.OPTIONAL: list(Command),
        Attendance.REQUIRED: [Command.PRESENT],
    }
    return allowed[of(view, battle)]


def command(view: View, battle: Challenge, seat: SeatId) -> Command | None:
    """Returns who leads a player's army, or None while they have yet to choose.

    A change of size can reopen the choice.
    """
    allowed, chosen = choices(view, battle, seat), battle.commands.get(seat)
    return allowed[0] if len(allowed) == 1 else chosen if chosen in allowed else None
