"""AMJH: teams give sealed orders on a grid of sectors, under fog. `flow` is the place to start reading."""

from pathlib import Path

from fanion.engine import Ruleset, Showcase, say
from fanion.rulesets.amjh import (
    books,
    bot,
    clashes,
    desk,
    flow,
    roster,
    rulebook,
    scene,
    settings,
    sheet,
    state,
    status,
    teams,
)
from fanion.rulesets.amjh.phrases import NEWS, PHRASES

RULESET = Ruleset(
    name="amjh",
    title=say("AMJH"),
    summary=say("Teams on a grid of sectors: secret orders, hidden armies, and damage that lasts."),
    players=range(2, teams.MOST_PLAYERS + 1),
    usual_players=4,
    position=2,
    showcase=Showcase("Karst", 4),
    locale=Path(__file__).parent / "locale",
    settings=settings.Settings,
    world=state.World,
    drawer=state.Drawer,
    battle=state.Engagement,
    phrases=PHRASES,
    news=NEWS,
    teams=teams.form_teams,
    begin=flow.begin,
    step=flow.step,
    decisions=flow.decisions,
    balances=books.balances,
    bot=bot.bot,
    set_up=settings.set_up,
    rulebook=rulebook.rulebook,
    status=status.status,
    scene=scene.scene,
    standings=status.standings,
    standings_rule="AMJ-24",
    chart=status.chart,
    roster=roster.roster,
    battles=clashes.battles,
    sheet=sheet.sheet,
    desk=desk.DESK,
)
