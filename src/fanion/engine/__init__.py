"""Decisions, dice, secrets and battles. Rulesets are written with these names."""

from fanion.engine.battles import Battle, BattleRules, Ending, Stage
from fanion.engine.calendar import DAY, HOUR
from fanion.engine.decisions import Call, Decision
from fanion.engine.desks import Desk, Ruling
from fanion.engine.dice import Dice
from fanion.engine.displays import (
    Arrow,
    Cell,
    Chart,
    Panel,
    Region,
    Rule,
    Rulebook,
    Scene,
    Score,
    Standing,
    Status,
    Step,
    Token,
    UnitRow,
)
from fanion.engine.events import Event, Sum
from fanion.engine.fields import (
    Answer,
    Choice,
    Choices,
    Field,
    Flag,
    Group,
    Moment,
    Number,
    Option,
    Place,
    RealDice,
    Section,
    Text,
    place_options,
    seat_options,
)
from fanion.engine.game import Game, new_game
from fanion.engine.labs import Bout, Lab
from fanion.engine.messages import Message, Phrase, phrase, say, verbatim
from fanion.engine.previews import Line, Preview, Refusal, Total
from fanion.engine.reports import battle_decisions
from fanion.engine.rulesets import Ruleset, Showcase
from fanion.engine.sealed import Envelopes, SealedOrder
from fanion.engine.seats import (
    NOBODY,
    ORGANISER,
    PUBLIC,
    REFEREES,
    Audience,
    Seat,
    SeatId,
    Team,
    Viewer,
    seat_only,
    team_only,
)
from fanion.engine.settings import column, setting
from fanion.engine.standings import ranked
from fanion.engine.state import Drawer, View
from fanion.engine.territories import SetHolder, hand_over
from fanion.engine.turn import Turn
from fanion.engine.upgrades import Upgrade
from fanion.engine.verdicts import win_or_draw

__all__ = [
    "DAY",
    "HOUR",
    "NOBODY",
    "ORGANISER",
    "PUBLIC",
    "REFEREES",
    "Answer",
    "Arrow",
    "Audience",
    "Battle",
    "BattleRules",
    "Bout",
    "Call",
    "Cell",
    "Chart",
    "Choice",
    "Choices",
    "Decision",
    "Desk",
    "Dice",
    "Drawer",
    "Ending",
    "Envelopes",
    "Event",
    "Field",
    "Flag",
    "Game",
    "Group",
    "Lab",
    "Line",
    "Message",
    "Moment",
    "Number",
    "Option",
    "Panel",
    "Phrase",
    "Place",
    "Preview",
    "RealDice",
    "Refusal",
    "Region",
    "Rule",
    "Rulebook",
    "Ruleset",
    "Ruling",
    "Scene",
    "Score",
    "SealedOrder",
    "Seat",
    "SeatId",
    "Section",
    "SetHolder",
    "Showcase",
    "Stage",
    "Standing",
    "Status",
    "Step",
    "Sum",
    "Team",
    "Text",
    "Token",
    "Total",
    "Turn",
    "UnitRow",
    "Upgrade",
    "View",
    "Viewer",
    "battle_decisions",
    "column",
    "hand_over",
    "new_game",
    "phrase",
    "place_options",
    "ranked",
    "say",
    "seat_only",
    "seat_options",
    "setting",
    "team_only",
    "verbatim",
    "win_or_draw",
]
