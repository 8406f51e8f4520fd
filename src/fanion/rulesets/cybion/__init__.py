"""Cybion: alliances play for two days on the tables of one hall. `flow` is the place to start reading."""

from pathlib import Path

from fanion.engine import Hall, Ruleset, Showcase, say
from fanion.rulesets.cybion import (
    alliances,
    billboard,
    books,
    bot,
    clashes,
    flow,
    pages,
    papers,
    referees,
    rulebook,
    scene,
    settings,
    sheet,
    state,
    status,
)
from fanion.rulesets.cybion.phrases import PHRASES

RULESET = Ruleset(
    name="cybion",
    title=say("Cybion"),
    summary=say("A two-day event in one hall: alliances, twenty tables, capsules to find and depots to raid."),
    players=range(2, 41),
    usual_players=40,
    position=4,
    showcase=Showcase("Ocrane", 40, pace=6, settings={"move_minutes": 0}),
    locale=Path(__file__).parent / "locale",
    settings=settings.Settings,
    world=state.World,
    drawer=state.Drawer,
    battle=state.Clash,
    phrases=PHRASES,
    teams=alliances.form,
    begin=flow.begin,
    prepare=lambda turn, map_seed: flow.prepare(turn),
    step=flow.step,
    decisions=flow.decisions,
    balances=books.balances,
    bot=bot.bot,
    bot_eagerness=bot.eagerness,
    set_up=settings.set_up,
    rulebook=rulebook.rulebook,
    status=status.status,
    scene=scene.scene,
    standings=status.standings,
    standings_rule="CYB-29",
    roster=pages.page,
    roster_tab=say("Alliances"),
    battles=clashes.battles,
    sheet=sheet.sheet,
    hall=Hall(billboard.billboard, referees.alerts, papers.papers),
)
