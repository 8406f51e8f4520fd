"""A battle's sheet: its scenario, the two sides, and what the players need at the table."""

from fanion.engine import Line, Panel, Stage, say, seat_only, verbatim
from fanion.engine.battles.rules import as_reported
from fanion.rulesets.callistrae.display.player_page import unit_row
from fanion.rulesets.callistrae.rules import armies
from fanion.rulesets.callistrae.rules.battles import results, scenarios, table_dice
from fanion.rulesets.callistrae.state import Encounter, Side, View
from fanion.rulesets.callistrae.text.terms import at_least, in_points


def sheet(view: View, battle: Encounter) -> list[Panel]:
    panels = as_reported(view, battle, results.check)
    if len(battle.scenarios) == 1:
        panels.append(_scenario(battle))
    panels += [_side(view, battle, side) for side in battle.sides]
    if battle.stage in (Stage.PLAYING, Stage.OVERDUE):
        panels.append(_at_the_table(view, battle))
    return panels


def _side(view: View, battle: Encounter, side: Side) -> Panel:
    attacking = side is battle.attacker
    title = say("Defender") if not attacking else say("Airborne attacker") if battle.flight else say("Attacker")
    drawer = view.drawers.get(seat_only(side.seat))
    secret = drawer.stratagems.get(battle.id) if drawer else None
    lines = []
    if secret:
        lines.append(
            Line(say("Your secret stratagem, {name}: {effect}", name=secret.name, effect=secret.effect), rule="CAL-26")
        )
    elif card := side.stratagem:
        lines.append(Line(say("Stratagem, {name}: {effect}", name=card.name, effect=card.effect), rule="CAL-26"))
    elif battle.stage in (Stage.PLAYING, Stage.OVERDUE) and view.settings.stratagems:
        lines.append(Line(say("Their stratagem stays secret until the report."), rule="CAL-26"))
    lost = battle.report.get("attacker_lost" if attacking else "defender_lost", [])
    units = [unit_row(view.settings, unit, lost=unit.id in lost) for unit in side.units]
    return Panel(title, lines, units, side.seat, in_points(armies.points(side.units)))


def _scenario(battle: Encounter) -> Panel:
    scenario = battle.scenarios[0]
    lines = [Line(say("Mission"), verbatim(scenario.mission), scenario.rule), Line(scenarios.conditions(scenario))]
    if scenario.deployment is None:
        lines.append(Line(say("Reserves, deep strike and scouts apply, unless it says otherwise."), rule="CAL-24"))
    return Panel(say("Scenario"), lines)


def _at_the_table(view: View, battle: Encounter) -> Panel:
    lines = [
        Line(
            say("{who:seat} seizes the initiative on", who=side.seat),
            verbatim(at_least(table_dice.seize_on(view.settings, battle, side))),
            "CAL-27",
        )
        for side in battle.sides
    ]
    lines += [
        Line(say("Strategic withdrawal: 2D6, equal to or under Leadership."), rule="CAL-32"),
        Line(say("A drawn mission goes to the kill score, then to initiative."), rule="CAL-28"),
        Line(say("Note who ends the game destroyed, routed, fleeing or immobilised."), rule="CAL-31"),
    ]
    return Panel(say("At the table"), lines)
