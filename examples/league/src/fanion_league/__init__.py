"""A territory league: challenge, fight, take a hex."""

from fanion.boards import HEX_MAPS, territory_scene
from fanion.engine import Desk, Lab, Ruleset, SetHolder, say
from fanion_league import battles, state, texts, turns

RULESET = Ruleset(
    name="league",
    title=say("League"),
    summary=say("Challenge, fight, take a hex. Whoever is behind brings a bigger army."),
    players=range(2, 13),
    usual_players=4,
    settings=state.Settings,
    world=state.World,
    battle=state.Match,
    phrases=texts.PHRASES,
    news=frozenset({"challenge.sent", "match.won", "league.ended"}),
    rulebook=texts.rulebook,
    begin=turns.begin,
    step=turns.step,
    decisions=turns.decisions,
    status=turns.status,
    standings=turns.standings,
    standings_rule="LEA-5",
    scene=lambda view: territory_scene(view.world.board, view.world.holders, view.world.battles),
    maps=HEX_MAPS,
    battles=lambda view: [*view.world.battles],
    sheet=battles.RULES.sheet,
    desk=Desk(rulings=lambda view: [SetHolder(places=view.world.board.terrain, holders=view.world.holders)]),
    lab=Lab(
        points=lambda view, match: (match.points[match.attackers[0]], match.points[match.defenders[0]]),
        turn=lambda view: view.world.turn,
        starts=lambda view: dict(zip(view.seats, view.world.board.starts, strict=False)),
    ),
)
