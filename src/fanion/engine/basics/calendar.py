"""Wall-clock deadlines in a campaign's time zone. A moment is a whole number of seconds since the epoch."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

HOUR = 3600
"""One hour, in the seconds that moments are counted in."""
DAY = 24 * HOUR
"""Twenty-four hours, in seconds."""
_WRITTEN = "%Y-%m-%dT%H:%M"


def local_day(moment: int, zone: str) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).date()


def midnight(day: date, zone: str) -> int:
    """Returns the moment when that day begins, whatever daylight saving does."""
    return int(datetime.combine(day, time(), ZoneInfo(zone)).timestamp())


def next_time(earliest: int, hour: time, zone: str) -> int:
    """Returns the first moment after `earliest` when the clocks show that hour."""
    days = (local_day(earliest, zone) + timedelta(days=n) for n in range(2))
    return next(at for day in days if (at := int(datetime.combine(day, hour, ZoneInfo(zone)).timestamp())) > earliest)


def next_weekday(earliest: int, weekday: int, zone: str) -> date:
    """Returns the first such weekday (Monday is 0) that begins at `earliest` or later."""
    today = local_day(earliest, zone)
    day = today + timedelta(days=(weekday - today.weekday()) % 7)
    return day if midnight(day, zone) >= earliest else day + timedelta(days=7)


def hours_later(moment: int, hours: int, zone: str) -> int:
    """Returns the moment so many hours on. Whole days keep the hour on the clock, whatever daylight saving does."""
    days, rest = divmod(hours, 24)
    if not days:
        return moment + rest * HOUR
    return int((datetime.fromtimestamp(moment, ZoneInfo(zone)) + timedelta(days=days)).timestamp()) + rest * HOUR


def write_moment(moment: int, zone: str) -> str:
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).strftime(_WRITTEN)


def read_moment(text: str, zone: str) -> int:
    return int(datetime.strptime(text, _WRITTEN).replace(tzinfo=ZoneInfo(zone)).timestamp())
