"""Which depots are operational (CYB-14, CYB-15)."""

from fanion.engine import Refusal, SeatId, say
from fanion.rulesets.cybion.state import Turn, View


def sound(view: View, place: str, owner: str, ps: int, there: list[SeatId]) -> bool:
    """Tells whether a depot could operate: under its own flag, with enough PS, and with no enemy among `there`."""
    zone = view.world.zones[place]
    return zone.flag == owner and ps >= view.settings.working_ps and {owner}.issuperset(map(view.team_of, there))


def full(view: View, alliance: str) -> bool:
    """Tells whether an alliance has as many operational depots as it may."""
    return sum(depot.operational for depot in view.world.depots(alliance).values()) >= view.settings.most_operational


def why_no_more(view: View, alliance: str, place: str, ps: int) -> Refusal | None:
    """Refuses an act that would leave a depot there with so many PS, if that is one operational depot too many."""
    depot, there = view.world.zones[place].depot, view.world.at(place)
    already = depot is not None and depot.owner == alliance and sound(view, place, alliance, depot.ps, there)
    if not already and sound(view, place, alliance, ps, there) and full(view, alliance):
        text = say("An alliance never has more than {n} operational COS.", n=view.settings.most_operational)
        return Refusal(text, "CYB-14")
    return None


def refresh(turn: Turn) -> bool:
    """Switches one depot off or, if its alliance has room, on. Tells whether there was one to switch."""
    found = [(place, zone.depot) for place, zone in turn.world.zones.items() if zone.depot]
    armies = turn.world.whereabouts() if found else {}
    for place, depot in sorted(found, key=lambda each: not each[1].operational):
        works = sound(turn, place, depot.owner, depot.ps, armies[place])
        if works != depot.operational and not (works and full(turn, depot.owner)):
            depot.operational = works
            turn.tell("depot.on" if works else "depot.off", "CYB-15", who=depot.owner, place=place)
            return True
    return False


def refresh_all(turn: Turn) -> None:
    """Brings every depot up to date after a ruling, since no step runs in a draft from paper."""
    while refresh(turn):
        pass


def after_leaving(turn: Turn, place: str) -> None:
    if place in turn.world.zones and not turn.world.at(place):
        turn.world.zones[place].settled, turn.world.zones[place].raidable = None, False
