"""An iCalendar feed (RFC 5545)."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event, Timezone, vDuration


@dataclass(frozen=True, slots=True)
class Appointment:
    id: str
    """An id that stays the same when the date moves, so that a calendar moves the entry and adds no other."""
    title: str
    at: int
    hours: int = 0
    where: str = ""


def ics(name: str, link: str, appointments: list[Appointment], changed: int) -> bytes:
    calendar, name = Calendar(), " ".join(name.split())
    for key, value in {
        "version": "2.0",
        "prodid": "-//Fanion//Campaign//EN",
        "name": name,
        "x-wr-calname": name,
    }.items():
        calendar.add(key, value)
    calendar.add("refresh-interval", vDuration(timedelta(hours=1)), {"VALUE": "DURATION"})
    for appointment in appointments:
        event, start = Event(), datetime.fromtimestamp(appointment.at, UTC)
        properties = {
            "uid": appointment.id,
            "dtstamp": datetime.fromtimestamp(changed, UTC),
            "dtstart": start,
            "dtend": appointment.hours and start + timedelta(hours=appointment.hours),
            "summary": appointment.title,
            "location": appointment.where,
            "url": link,
        }
        for key in filter(properties.get, properties):
            event.add(key, properties[key])
        calendar.add_component(event)
    if not appointments:
        # RFC 5545 wants at least one component, and a time zone shows nothing.
        calendar.add_component(Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())
