"""A battle's sheet: what is in force at the table, the stakes, and what each side brings."""

from fanion.engine import Line, Panel, SeatId, Stage, say, verbatim
from fanion.engine.battles.rules import as_reported
from fanion.engine.parts.names import named
from fanion.rulesets.cerberus.display import player_page
from fanion.rulesets.cerberus.rules import army_lists, missions, stakes, warlords
from fanion.rulesets.cerberus.rules.battles import results, warlord_attendance, weather
from fanion.rulesets.cerberus.state import NEUTRAL, Challenge, Command, View, planet_of
from fanion.rulesets.cerberus.text.terms import COMMANDS, FORMATS


def sheet(view: View, battle: Challenge) -> list[Panel]:
    if not battle.pending:
        return [_outcome(battle), _game(view, battle), *army_lists.panels(battle)]
    panels = as_reported(view, battle, results.check)
    if not panels and (hostile := weather.panel(view, battle)):
        panels.append(hostile)
    sides = [_side(view, battle, camp) for camp in (battle.camp, battle.enemy)]
    return [*panels, _game(view, battle), *sides, *army_lists.panels(battle)]


def _outcome(battle: Challenge) -> Panel:
    if battle.stage is Stage.CANCELLED:
        return Panel(say("Cancelled"), [Line(say("No hex changes hands."), rule="CER-17")])
    lines = [Line(say("Awarded by the organiser."), rule="CER-17")]
    if report := battle.report:
        lines = [results.score_line(battle, report)]
    lines += [Line(say("Major victory"), rule="CER-19")] if battle.major else []
    return Panel(say("Victory: {who:seat}", who=battle.victor) if battle.victor else say("A draw"), lines)


def _game(view: View, battle: Challenge) -> Panel:
    planet = view.world.planets[planet_of(battle.place)]
    lines = [warlord_attendance.line(view, battle)] if battle.pending else []
    if battle.deferred:
        lines.append(Line(say("It is carried into the next turn, and may be played sooner."), rule="CER-29"))
    if battle.orbital:
        text = (
            say("An orbital assault, from {place:place}.", place=battle.spaceport)
            if battle.spaceport
            else say("Free orbital assault")
        )
        lines.append(Line(text, rule="CER-16"))
    lines += [Line(verbatim(planet.rules), rule="CER-4")] if planet.rules else []
    lines += [Line(say("Mission: {text:prose}", text=m.text), rule="CER-28") for m in missions.in_force(view, battle)]
    return Panel(FORMATS[battle.format], lines, figure=say("{n} pts", n=battle.points))


def _side(view: View, battle: Challenge, camp: str) -> Panel:
    role = say("Attacker") if camp == battle.camp else say("Defender")
    filed = army_lists.against_the_size(battle, battle.players_of(camp), battle.lists)
    if camp == NEUTRAL:
        return Panel(role, [*filed, Line(say("A neutral win takes no hex."), rule="CER-6")], seat=SeatId(camp))
    lines = filed + stakes.of_battle(view, battle, camp, own=view.viewer.seat in view.members(camp))
    for seat in battle.players_of(camp):
        lines += _leader(view, battle, seat)
    if bonuses := player_page.bonuses(view, camp):
        lines += [Line(say("Objective bonuses"), rule="CER-5", heading=True), *bonuses]
    return Panel(role, lines, seat=SeatId(camp))


def _leader(view: View, battle: Challenge, seat: SeatId) -> list[Line]:
    warlord, command = view.world.players[seat].warlord, warlord_attendance.command(view, battle, seat)
    title = say("{who:seat} · {name}", who=seat, name=warlord.name) if warlord else named(seat)
    lines = [
        Line(title, heading=True),
        Line(COMMANDS[command] if command else say("Has yet to say who leads."), rule="CER-24"),
    ]
    if warlord and command is Command.PRESENT:
        lines.append(player_page.distinction(warlord))
    if command is not Command.ROLLED:
        lines.append(Line(say("Trait: {trait}", trait=warlords.trait(view, seat))))
    return lines
