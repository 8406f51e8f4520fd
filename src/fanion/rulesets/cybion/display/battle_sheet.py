"""A battle's sheet: its scenario and objectives, and what each army brings."""

from fanion.engine import Ending, Line, Panel, say, verbatim
from fanion.engine.battles.rules import as_reported
from fanion.engine.parts.names import named
from fanion.rulesets.cybion.rules import army_lists
from fanion.rulesets.cybion.rules.battles import preparation, results, unplayed
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import TableBattle, View
from fanion.rulesets.cybion.text.terms import in_capsules, in_pr


def sheet(view: View, battle: TableBattle) -> list[Panel]:
    panels = as_reported(view, battle, results.check)
    if battle.ending and battle.ending is not Ending.CARRIED:
        panels.append(Panel(say("Not played"), unplayed.outcome(battle, battle.ending)))
    elif unplayed.put_off(view, battle):
        panels.append(Panel(say("Put off until day 2"), [Line(say("It can still be reported today."), rule="CYB-34")]))
    sides = [_side(view, battle, side) for side in (0, 1)]
    return [*panels, *_scenario(view, battle), *sides, *army_lists.at_the_table(view, battle)]


def _scenario(view: View, battle: TableBattle) -> list[Panel]:
    if not battle.scenario or not battle.deployment:
        return []
    lines = [
        Line(
            say("Deployment"),
            verbatim(view.settings.deployment_names[battle.deployment]),
            "CYB-18" if battle.depot else "CYB-1",
        )
    ]
    if battle.depot:
        lines.append(Line(say("On a COS, the attacker deploys first and plays first."), rule="CYB-18"))
        if battle.objectives:
            inches = view.settings.pile_inches
            text = say("The defender sets the piles in their own half, more than {n}″ from their edge.", n=inches)
            lines.append(Line(text))
    elif mission := preparation.table_sheet(view, battle.place).mission:
        lines.append(Line(verbatim(mission), rule="CYB-1"))
    lines += [Line(results.objective_name(view, battle, n)) for n in range(len(battle.objectives or []))]
    figures = say("{left} / {right} PR", left=battle.figures[0], right=battle.figures[1])
    return [Panel(verbatim(view.settings.scenario_names[battle.scenario]), lines, figure=figures)]


def _side(view: View, battle: TableBattle, side: int) -> Panel:
    seat, alliance = battle.fighters[side], battle.sides[side]
    reinforced = say("With its contingent.") if seat in battle.reinforced else say("No contingent.")
    lines = [Line(reinforced, rule="CYB-17" if battle.depot else "CYB-5")] if battle.scenario else []
    if side and battle.lender:
        text = say(
            "A second one, lent by {who:seat}: it ignores the army chart, and starts in reserve.", who=battle.lender
        )
        lines.append(Line(text, rule="CYB-17"))
    if alliance in battle.gained:
        pr, won = battle.gained[alliance]
        lines += [Line(say("Kill points scored"), verbatim(battle.report["kp"][("attacker", "defender")[side]]))]
        lines += [Line(say("Resources"), in_pr(pr)), Line(say("Capsules"), verbatim(won))]
    else:
        lines.append(Line(say("It carries"), in_capsules(holders.count(view, holders.army(seat)))))
    return Panel(named(alliance), lines, seat=seat)
