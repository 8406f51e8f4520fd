"""A player's page. They see all of it, an ally sees their armies, and an enemy only what was learnt (AMJ-4)."""

from fanion.engine import Line, Message, Panel, SeatId, UnitRow, say, seat_only, verbatim
from fanion.rulesets.amjh.display import map
from fanion.rulesets.amjh.rules import armies, ledger, muster, objectives, orders
from fanion.rulesets.amjh.rules.battles import damage
from fanion.rulesets.amjh.state import Army, Marker, Model, Phase, View
from fanion.rulesets.amjh.text.terms import INITIALS, army_name, in_pr, in_tv


def roster(view: View, seat: SeatId) -> list[Panel]:
    world = view.world
    panels = [_army(view, marker) for marker in world.markers_of(seat)] if world.turn else _undeployed(view, seat)
    if seat_only(seat) in view.drawers:
        moves = Line(say("Movement points"), verbatim(orders.allowance(view, seat)), "AMJ-5")
        panels.append(Panel(say("In stock"), [moves], figure=in_pr(ledger.stock(view, seat)), ledger=(seat, "pr")))
    if places := [place for place, holder in world.bases.items() if holder == seat]:
        line = Line(say("{places:place}", places=places), rule="AMJ-20")
        panels.append(Panel(say("Bases"), [line], figure=verbatim(len(places))))
    if objective := objectives.seen(view, seat):
        player = world.players[seat]
        state = say("Fulfilled.") if player.bonus else say("Revealed.") if player.objective else say("Only you see it.")
        lines = [Line(verbatim(objective.text)), Line(state, rule="AMJ-3")]
        panels.append(Panel(say("Objective: {name}", name=objective.name), lines, figure=say("{n} VP", n=objective.vp)))
    return panels


def unit_rows(army: Army) -> list[UnitRow]:
    rows = [
        _row(model, None if n else verbatim(group.name))
        for group in army.groups
        for n, model in enumerate(group.models)
    ]
    rest = ((say("TV with no list"), army.unlisted), (say("TV unspent at set-up"), army.unspent))
    return rows + [UnitRow(name, None, tv) for name, tv in rest if tv]


def _row(model: Model, heading: Message | None) -> UnitRow:
    state = damage.state_of(model.boxes, model.damage)
    return UnitRow(
        verbatim(model.name),
        state if model.damage and model.alive else None,
        model.tv,
        say("{value}", value=model.equipment) if model.equipment else None,
        None if model.alive else state,
        tuple(INITIALS[box] for box in model.boxes),
        model.damage,
        heading,
    )


def _army(view: View, marker: Marker) -> Panel:
    name = army_name(marker.number)
    title = (
        say("{army} at {place:place}", army=name, place=marker.place)
        if marker.place
        else say("{army}, off the map", army=name)
    )
    if army := armies.seen(view, marker):
        return _listed(view, title, army)
    return Panel(
        title, [Line(map.strength(view, marker), rule="AMJ-19"), Line(say("Its list is secret."), rule="AMJ-4")]
    )


def _listed(view: View, title: Message, army: Army) -> Panel:
    lines = [Line(say("Priority level"), verbatim(army.pl))]
    if bill := damage.price_of_everything(view.settings, army):
        lines.append(Line(say("To repair everything"), in_pr(bill), "AMJ-17"))
    return Panel(title, lines, unit_rows(army), figure=in_tv(army.tv))


def _undeployed(view: View, seat: SeatId) -> list[Panel]:
    envelopes = view.world.round.envelopes
    if view.seats[seat].retired:
        return []
    if view.world.phase is Phase.MUSTER:
        sealed = envelopes.read(view, seat)
        own = muster.build(view.settings, seat, sealed) if sealed else {}
    else:
        own = armies.of(view, seat) if view.allies_of(seat) in view.drawers else {}
    if not own and (view.world.phase is Phase.DEPLOYMENT or seat in envelopes.closed):
        return [Panel(say("Ready to deploy"), [Line(say("Its list is secret."), rule="AMJ-4")])]
    return [_listed(view, army_name(number), army) for number, army in own.items()]
