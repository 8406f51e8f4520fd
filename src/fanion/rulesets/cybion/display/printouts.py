"""What the referees print. None of it shows a capsule's validity, except their own copy of the state."""

from fanion.engine import Line, Panel, SeatId, say, verbatim
from fanion.engine.display.hall import Leaf, Paper
from fanion.engine.parts.names import place_name
from fanion.rulesets.cybion.display import player_page, status
from fanion.rulesets.cybion.rules import missions
from fanion.rulesets.cybion.rules.battles import preparation, results
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import View
from fanion.rulesets.cybion.text.terms import letter

_SLIPS = 8


def papers(view: View) -> dict[str, Paper]:
    markers = [Leaf(Panel(verbatim(number))) for number in range(1, view.settings.capsules + 1)]
    return {
        "tables": Paper(say("Table sheets"), "page", [_table(view, place) for place in view.world.zones]),
        "capsules": Paper(say("Capsule markers"), "marker", markers),
        "missions": Paper(say("Mission envelopes"), "half", _envelopes(view), offer=missions.DEAL_AHEAD),
        "reports": Paper(say("Blank report slips"), "half", [_slip(view)] * _SLIPS),
        "state": Paper(say("The present state"), "card", _state(view), with_map=True),
    }


def _table(view: View, place: str) -> Leaf:
    zone, sheet = view.world.zones[place], preparation.table_sheet(view, place)
    dice = say("by the dice")
    lines = [
        Line(say("Planet"), verbatim(view.settings.planets[zone.planet].name)),
        Line(say("Scenario"), verbatim(view.settings.scenario_names[sheet.scenario]) if sheet.scenario else dice),
        Line(
            say("Deployment"), verbatim(view.settings.deployment_names[sheet.deployment]) if sheet.deployment else dice
        ),
        *([Line(verbatim(sheet.mission))] if sheet.mission else []),
        *([Line(say("Roads"), say("{places:place}", places=zone.roads))] if zone.roads else []),
        Line(say("The winner gains the left figure and the loser the right one, each with their kill points.")),
        Line(
            say("The referees may lower them, and a COS overrides this sheet: the battle’s own page has the last word.")
        ),
    ]
    return Leaf(
        Panel(place_name(place), lines, figure=say("{left} / {right} PR", left=zone.left, right=zone.right)), place
    )


def _envelopes(view: View) -> list[Leaf]:
    known, points = missions.seen(view).values(), say("{n} pts", n=view.settings.mission_points)
    leaves = []
    for day in (1, 2):
        for alliance in view.teams:
            lines = [Line(verbatim(m.text), points) for m in known if (m.day, m.alliance) == (day, alliance)]
            if lines:
                title = say("{who:seat}, day {n}: for the captain alone", n=day, who=alliance)
                leaves.append(Leaf(Panel(title, lines, seat=SeatId(alliance))))
    return leaves


def _slip(view: View) -> Leaf:
    most = max(view.settings.most_piles, view.settings.capture_extra + 3)
    blanks = [
        say("Table, and time"),
        say("Attacker, and their kill points"),
        say("Defender, and their kill points"),
        *(say("Objective {letter}: held by, or contested", letter=letter(n)) for n in range(most)),
        say("Wiped out, or all falling back"),
        say("Both signatures"),
    ]
    return Leaf(Panel(say("Battle report")), blanks=blanks)


def _state(view: View) -> list[Leaf]:
    world = view.world
    play = (
        [Line(status.phase(view)), Line(say("Initiative: {order:seat}.", order=world.initiative))] if world.day else []
    )
    for battle in (zone.battle for zone in world.zones.values() if zone.battle):
        scenario = verbatim(view.settings.scenario_names[battle.scenario]) if battle.scenario else None
        attack = say(
            "{place:place}: {who:seat} attacks {other:seat}",
            place=battle.place,
            who=battle.attackers,
            other=battle.defenders,
        )
        play.append(Line(attack, scenario))
        play += [Line(results.objective_name(view, battle, n)) for n in range(len(battle.objectives or []))]
    panels = [Panel(say("Day {n}", n=world.day) if world.day else status.phase(view), play)]
    for alliance in view.teams:
        score, *others = player_page.alliance_panels(view, alliance)
        lines = [line for panel in others for line in (Line(panel.title, panel.figure, heading=True), *panel.lines)]
        panels.append(Panel(score.title, score.lines + lines, seat=score.seat, figure=score.figure))
    key = []
    for holder in world.capsules:
        if known := player_page.contents(view, holder):
            key += [Line(holders.holder_name(holder), heading=True), *known]
    return [Leaf(panel) for panel in [*panels, Panel(say("Capsules: for the referees alone"), key)]]
