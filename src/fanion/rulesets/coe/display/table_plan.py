"""The table as its viewer sees it. A spectator stands with the first player."""

from collections.abc import Iterator

from fanion.engine import Message, Preview, SeatId, say
from fanion.engine.display.tabletop import Feature, Plan, Tract
from fanion.rulesets.coe.rules import geometry
from fanion.rulesets.coe.rules.play import arrivals
from fanion.rulesets.coe.state import DEPTH, SEATS, WIDTH, Phase, Season, View, Zone
from fanion.rulesets.coe.text.terms import piece_name

_SCOUTED = (Phase.SCOUTS, Phase.BATTLEFIELD)


def side_of(view: View) -> SeatId:
    return view.viewer.seat or SEATS[0]


def plan(view: View, preview: Preview | None = None) -> Plan:
    world, eye = view.world, side_of(view)
    season = Season(preview.marks[0]) if preview and preview.marks else world.season
    outline = geometry.deployment(view, season) if season else []
    return Plan(
        (WIDTH, DEPTH),
        view.settings.climates[world.climate].look if world.climate else "green",
        [_tract(view, name, zone) for name, zone in world.zones.items()],
        world.phase in _SCOUTED or any(army.markers for army in world.armies.values()),
        {seat: [geometry.seen_by(eye, geometry.seen_by(seat, spot)) for spot in outline] for seat in SEATS if outline},
        list(_features(view)),
    )


def _tract(view: View, name: str, zone: Zone) -> Tract:
    scouts = zone.scouts if view.world.phase in _SCOUTED else {}
    description: list[Message] = [piece_name(view, zone.piece)] if zone.piece else []
    description += [say("{who:seat}: {a} mounted, {b} on foot", who=s, a=a, b=b) for s, (a, b) in scouts.items()]
    counters = [(s, symbol, n) for s in scouts for symbol, n in zip(("horse", "foot"), scouts[s], strict=True) if n]
    counters += [(seat, "eye", 1) for seat, army in view.world.armies.items() if name in army.markers]
    return Tract(name, geometry.zone_box(side_of(view), name), description, counters)


def _features(view: View) -> Iterator[Feature]:
    world, eye = view.world, side_of(view)
    laying = world.phase not in (Phase.PLAY, Phase.CLAIMS, Phase.VERDICT)
    for zone in world.zones.values():
        if zone.piece and zone.centre:
            look = view.settings.pieces[zone.piece].look
            yield Feature(look, geometry.seen_by(eye, zone.centre), turned=zone.turned, measured=laying)
    for seat, army in world.armies.items():
        if army.baggage:
            yield Feature("baggage", geometry.seen_by(eye, army.baggage), seat)
        if army.flank and arrivals.marchers(view, seat):
            yield Feature("entry", geometry.seen_by(eye, army.flank.entry), seat, measured=True)
