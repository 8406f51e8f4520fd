"""Decisions, dice, secrets and battles. Rulesets are written with these names."""

from fanion.engine.battles import Battle, BattleRules, Stage, battle_decisions
from fanion.engine.calendar import HOUR
from fanion.engine.decisions import Call, Decision
from fanion.engine.dice import Dice
from fanion.engine.displays import Arrow, Cell, Panel, Rule, Rulebook, Scene, Standing, Status, Step, Token, UnitRow
from fanion.engine.events import Event, Sum
from fanion.engine.fields import Answer, Choice, Choices, Field, Flag, Group, Number, Option, Place, RealDice, Text
from fanion.engine.game import Game, new_game
from fanion.engine.messages import Message, Phrase, phrase, say, verbatim
from fanion.engine.previews import Line, Preview, Refusal, Total
from fanion.engine.rulesets import Ruleset
from fanion.engine.seats import NOBODY, ORGANISER, PUBLIC, REFEREES, Seat, SeatId, Viewer, seat_only, team_only
from fanion.engine.state import View
from fanion.engine.turn import Turn

__all__ = [
    "HOUR",
    "NOBODY",
    "ORGANISER",
    "PUBLIC",
    "REFEREES",
    "Answer",
    "Arrow",
    "Battle",
    "BattleRules",
    "Call",
    "Cell",
    "Choice",
    "Choices",
    "Decision",
    "Dice",
    "Event",
    "Field",
    "Flag",
    "Game",
    "Group",
    "Line",
    "Message",
    "Number",
    "Option",
    "Panel",
    "Phrase",
    "Place",
    "Preview",
    "RealDice",
    "Refusal",
    "Rule",
    "Rulebook",
    "Ruleset",
    "Scene",
    "Seat",
    "SeatId",
    "Stage",
    "Standing",
    "Status",
    "Step",
    "Sum",
    "Text",
    "Token",
    "Total",
    "Turn",
    "UnitRow",
    "View",
    "Viewer",
    "battle_decisions",
    "new_game",
    "phrase",
    "say",
    "seat_only",
    "team_only",
    "verbatim",
]
