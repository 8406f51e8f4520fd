"""Words a duration, or the time left until a deadline, briefly."""

from fanion.engine import Message, say
from fanion.store import clock


def time_left(due: int) -> Message:
    hours, minutes = divmod(max(0, due - clock.now()) // 60, 60)
    if hours >= 48 and not hours % 24:
        return say("{n:# day|# days} left", n=hours // 24)
    if hours >= 48:
        return say("{days} d {hours} h left", days=hours // 24, hours=hours % 24)
    if hours:
        return say("{hours} h {minutes} left", hours=hours, minutes=str(minutes).zfill(2))
    return say("{n} min left", n=minutes)


def duration(seconds: int) -> Message:
    hours, minutes = divmod(max(0, seconds) // 60, 60)
    if hours:
        return say("{hours} h {minutes}", hours=hours, minutes=str(minutes).zfill(2))
    return say("{n} min", n=minutes)
