"""An alliance's page, and a player's."""

from fanion.engine import Line, Message, Panel, SeatId, say, verbatim
from fanion.engine.parts.names import named, place_name
from fanion.rulesets.cybion.display import map, projector
from fanion.rulesets.cybion.rules import army_lists, missions
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import View
from fanion.rulesets.cybion.text.terms import in_capsules, in_pr


def roster(view: View, holder: SeatId) -> list[Panel]:
    return alliance_panels(view, holder) if holder in view.teams else _player(view, holder)


def contents(view: View, holder: str) -> list[Line]:
    """Lists a holder's valid and wrecked capsules, as far as this viewer knows them."""
    numbers = holders.held(view, holder)
    kinds = ((say("Valid"), True), (say("Wrecked"), False))
    found = [(name, [n for n in numbers if holders.validity(view, n) is valid]) for name, valid in kinds]
    return [Line(say("{kind}: no. {numbers}.", kind=name, numbers=some)) for name, some in found if some]


def alliance_panels(view: View, alliance: str) -> list[Panel]:
    world = view.world
    zones = [place for place, zone in world.zones.items() if zone.flag == alliance]
    holdings = [Line(say("Zones: {places:place}.", places=zones))] if zones else []
    for place, depot in world.depots(alliance).items():
        holdings.append(
            Line(say("COS on {place:place}: {state}.", place=place, state=map.depot_state(view, place, depot)))
        )
        holdings += contents(view, holders.depot(place))
    return [
        projector.score_panel(view, alliance),
        Panel(say("In stock"), holdings, figure=in_pr(world.alliances[alliance].pr), ledger=(alliance, "pr")),
        *_awards(view, alliance),
        Panel(say("Armies"), [Line(_who(view, seat), _where(view, seat)) for seat in view.members(alliance)]),
        *_missions(view, alliance),
    ]


def _awards(view: View, alliance: str) -> list[Panel]:
    points = view.world.alliances[alliance].awards
    panel = Panel(say("Awards and penalties"), figure=say("{n} pts", n=points), ledger=(alliance, "awards"))
    return [panel] if points else []


def _who(view: View, seat: SeatId) -> Message:
    notes = [say("captain")] if view.seats[seat].leads else []
    if view.world.armies[seat].beaten:
        notes.append(say("contingent"))
    if carried := holders.count(view, holders.army(seat)):
        notes.append(in_capsules(carried))
    name = say("{n}. {who:seat}", n=seat.removeprefix("p"), who=seat)
    return say("{name} ({notes})", name=name, notes=notes) if notes else name


def _where(view: View, seat: SeatId) -> Message:
    if view.seats[seat].retired:
        return say("Has left")
    return place_name(view.world.armies[seat].place) if view.world.armies[seat].present else say("Absent")


def _missions(view: View, alliance: str) -> list[Panel]:
    own = [m for m in missions.seen(view).values() if m.alliance == alliance and view.world.missions is None]
    lines = [Line(say("Day {n}: {text}", n=mission.day, text=mission.text), rule="CYB-25") for mission in own]
    return [Panel(say("Secret missions"), lines)] if lines else []


def _player(view: View, seat: SeatId) -> list[Panel]:
    alliance, army, holder = view.team_of(seat), view.world.armies[seat], holders.army(seat)
    lines = [Line(named(alliance), say("Captain") if view.seats[seat].leads else None)]
    if army.beaten:
        lines.append(Line(say("It lost its last battle, so its contingent reinforces it."), rule="CYB-5"))
    return [
        Panel(say("Army {n}", n=seat.removeprefix("p")), lines, figure=_where(view, seat)),
        Panel(say("Capsules carried"), contents(view, holder), figure=verbatim(holders.count(view, holder))),
        *(_missions(view, alliance) if view.seats[seat].leads else []),
        *army_lists.of_army(view, seat),
    ]
