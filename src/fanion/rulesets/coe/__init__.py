"""COE: one ancient or medieval battle, from scouting to the verdict. `flow` is the place to start reading."""

from fanion.engine import Ruleset, Showcase, say
from fanion.engine.display.tabletop import Tabletop
from fanion.rulesets.coe import aids, bot, flow, lab, pages, plan, rulebook, scoring, settings, state, status
from fanion.rulesets.coe.phrases import NEWS, PHRASES
from fanion.rulesets.coe.upgrades import UPGRADES

RULESET = Ruleset(
    name="coe",
    title=say("COE"),
    summary=say("One ancient or medieval battle for two: scouting, terrain, secret objectives, and the score."),
    players=range(2, 3),
    usual_players=2,
    position=5,
    showcase=Showcase("Ilmessa", 2, pace=90, moment=lambda view: view.world.go == 4),
    settings=settings.Settings,
    world=state.World,
    drawer=state.Drawer,
    upgrades=UPGRADES,
    phrases=PHRASES,
    news=NEWS,
    begin=lambda settings, seats, map_seed: flow.begin(),
    prepare=lambda turn, map_seed: flow.prepare(turn),
    step=flow.step,
    decisions=flow.decisions,
    balances=scoring.balances,
    tenths=frozenset({"vp"}),
    bot=bot.bot,
    bot_eagerness=bot.eagerness,
    lab=lab.LAB,
    rulebook=rulebook.rulebook,
    status=status.status,
    standings=status.standings,
    standings_rule="COE-30",
    roster=pages.roster,
    desk=None,
    tabletop=Tabletop(plan.plan, status.progress, aids.panels, pages.secrets, rulebook.reference),
)
