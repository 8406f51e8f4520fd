"""Cerberus: three camps fight over the planets of a sub-sector. `flow` is the place to start reading."""

from pathlib import Path

from fanion.engine import Ruleset, Showcase, say
from fanion.rulesets.cerberus import (
    books,
    bot,
    camps,
    combat,
    flow,
    pages,
    rulebook,
    scene,
    settings,
    sheet,
    state,
    status,
    veil,
)
from fanion.rulesets.cerberus.phrases import PHRASES

RULESET = Ruleset(
    name="cerberus",
    title=say("Cerberus"),
    summary=say("Three camps and a sub-sector of planets: spread your flags, land, challenge and conquer."),
    players=range(3, 31),
    usual_players=6,
    position=3,
    showcase=Showcase("Limen", 6),
    locale=Path(__file__).parent / "locale",
    settings=settings.Settings,
    world=state.World,
    drawer=state.Drawer,
    battle=state.Challenge,
    phrases=PHRASES,
    teams=camps.form_camps,
    begin=flow.begin,
    prepare=veil.prepare,
    step=flow.step,
    decisions=flow.decisions,
    counsel=flow.counsel,
    balances=books.balances,
    bot=bot.bot,
    bot_eagerness=bot.eagerness,
    set_up=settings.set_up,
    rulebook=rulebook.rulebook,
    status=status.status,
    scene=scene.scene,
    standings=status.standings,
    standings_rule="CER-18",
    ladder=status.ladder,
    chart=status.chart,
    roster=pages.page,
    roster_tab=say("Camps"),
    battles=combat.battles,
    sheet=sheet.sheet,
)
