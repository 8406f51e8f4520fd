"""Callistrae: hex conquest, each player for themselves. `flow` is the place to start reading."""

from fanion.boards.hex_maps import HEX_MAPS
from fanion.engine import Ruleset, Showcase, say
from fanion.rulesets.callistrae import (
    bot,
    desk,
    encounters,
    flow,
    lab,
    roll_call,
    roster,
    rulebook,
    scene,
    settings,
    sheet,
    state,
    status,
)
from fanion.rulesets.callistrae.phrases import NEWS, PHRASES
from fanion.rulesets.callistrae.upgrades import UPGRADES

RULESET = Ruleset(
    name="callistrae",
    title=say("Callistrae"),
    summary=say("Hex conquest, each for themselves: harvest, grow your army, march and fight."),
    players=range(2, roll_call.MOST_PLAYERS + 1),
    usual_players=4,
    position=1,
    showcase=Showcase("Vespérine", 6),
    settings=settings.Settings,
    world=state.World,
    drawer=state.Drawer,
    battle=state.Encounter,
    upgrades=UPGRADES,
    phrases=PHRASES,
    news=NEWS,
    begin=flow.begin,
    step=flow.step,
    decisions=flow.decisions,
    bot=bot.bot,
    lab=lab.LAB,
    rulebook=rulebook.rulebook,
    status=status.status,
    scene=scene.scene,
    standings=status.standings,
    standings_rule="CAL-2",
    roster=roster.roster,
    battles=encounters.battles,
    sheet=sheet.sheet,
    maps=HEX_MAPS,
    desk=desk.DESK,
)
