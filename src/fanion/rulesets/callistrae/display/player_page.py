"""CAL-33: a player's campaign roster."""

from fanion.engine import Line, Panel, SeatId, UnitRow, say, verbatim
from fanion.engine.parts.ledgers import total_of
from fanion.engine.parts.names import named
from fanion.rulesets.callistrae.rules import armies
from fanion.rulesets.callistrae.rules.battles import results
from fanion.rulesets.callistrae.rules.upkeep.harvest import harvest_terms
from fanion.rulesets.callistrae.settings import Settings
from fanion.rulesets.callistrae.state import Force, Kind, Presence, Unit, View
from fanion.rulesets.callistrae.text.journal import PHRASES
from fanion.rulesets.callistrae.text.terms import in_points, in_pr


def roster(view: View, seat: SeatId) -> list[Panel]:
    world, player = view.world, view.world.players[seat]
    panels = [_force(view, force) for force in world.forces_of(seat)]
    if player.army:
        rows = [unit_row(view.settings, unit) for unit in player.army]
        panels.append(Panel(say("Ready to land"), units=rows, figure=in_points(armies.points(player.army))))
    if player.presence is Presence.PLAYING:
        terms = [(term, amount) for term, amount in harvest_terms(view, seat) if amount]
        lines = [Line(say("of which {term}", term=PHRASES[term]), in_pr(amount)) for term, amount in terms]
        harvest = Line(say("Next harvest"), in_pr(total_of(terms)), "CAL-7")
        panels.append(Panel(say("In stock"), [harvest, *lines], figure=in_pr(player.pr)))
    if hexes := world.hexes_of(seat):
        panels.append(Panel(say("Territory"), [Line(say("{hexes:place}", hexes=hexes))], figure=verbatim(len(hexes))))
    if allies := [other for other in view.seats if other != seat and not world.hostile(seat, other)]:
        panels.append(Panel(say("Accords"), [Line(named(allies), rule="CAL-18")]))
    return panels


def unit_row(settings: Settings, unit: Unit, *, lost: bool = False) -> UnitRow:
    role = None if unit.id == results.GARRISON else settings.role(unit.role)
    upgrades = say("{value}", value=unit.upgrades) if unit.upgrades else None
    out = say("casualty") if lost else None if unit.fit else say("out of action")
    return UnitRow(results.unit_name(unit), role, unit.points, upgrades, out)


def _force(view: View, force: Force) -> Panel:
    lines = [Line(say("Fit to fight"), in_points(armies.points(force.fit_units)), "CAL-11")]
    if force.kind is Kind.FAC:
        lines.append(Line(say("Airborne assaults left"), verbatim(force.airborne), "CAL-19"))
    title = say("{force} at {hex:place}", force=force.name, hex=force.hex)
    return Panel(
        title,
        lines,
        [unit_row(view.settings, unit) for unit in force.units],
        figure=in_points(armies.points(force.units)),
    )
