"""What a ruleset gives the balance lab: a bot that tries to win, battles under a model, and what to observe."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from fanion.engine.basics.messages import Message
from fanion.engine.core.battle import Battle
from fanion.engine.core.decisions import Decision
from fanion.engine.forms.fields import Answer

_CLOSE = 0.1


@dataclass(frozen=True, slots=True)
class Bout:
    """How a battle goes on the table, as the lab's model drew it."""

    margin: float
    """From -1, a rout of the attacker, to 1, a rout of the defender. Between equals, any figure is as likely."""

    @property
    def attacker_wins(self) -> bool:
        return self.margin > 0

    @property
    def close(self) -> bool:
        """Tells whether it is a draw, under rules that have them. Between equals, one battle in ten is."""
        return abs(self.margin) < _CLOSE


def _name_the_winner(view: Any, decision: Any, bout: Bout, rng: Random) -> Answer | None:
    """Returns the report that `win_or_draw` expects. Other rules refuse it, and leave battles to chance."""
    battle = getattr(decision, "fight", None)
    side = battle and (battle.attackers if bout.attacker_wins else battle.defenders)
    return {"winner": "draw" if bout.close else side[0]} if side else None


@dataclass(frozen=True, kw_only=True)
class Lab:
    """What a ruleset gives the balance lab. Each part has a default."""

    sensible: Callable[[Any, Decision, Random], Answer | None] | None = None
    """Returns, from a seat's view, an answer that tries to win. Without it, the random bot answers."""
    eagerness: Callable[[Any, Decision], float | None] = lambda view, decision: None
    """The chance that the sensible bot answers a decision. By default it does what is due, and no more."""

    points: Callable[[Any, Any], tuple[int, int]] = lambda view, battle: (1, 1)
    """What the attacker and the defender put on the table, from a view with every drawer open.

    A tabletop ruleset is one battle, given here as None, which its first seat attacks. Its points are read
    afresh each turn, under the same luck, so that what its players choose can count.
    """
    fought: Callable[[Any, Decision, Bout, Random], Answer | None] = _name_the_winner
    """Returns the actor's answer that tells of a bout, such as a report or losses, or None for another decision."""
    imposed: tuple[type[Decision], ...] = ()
    """At a tabletop, the decisions that record what happened, such as losses. No bot chooses to answer them.

    They come first whenever `fought` has an answer. It gets the same random numbers each time that it is asked.
    """
    logged: Callable[[Any, Decision, Callable[[Battle], Bout], Random], Answer | None] | None = None
    """Returns the answer that logs a game, or None for another decision. It picks the players, and draws their bout."""
    nudge: Callable[[Any], str | None] = lambda view: None
    """Returns the id of the organiser's decision that moves play on when no bot will, such as a round's end."""
    accounts: Callable[[Any], Mapping[str, bool]] = lambda settings: {}
    """Maps each account that a club has made up to whether any rule or ranking depends on it."""
    winner_reports: bool = False
    """True if the rules refuse the loser's report, so that a bot that has lost waits for it."""

    turn: Callable[[Any], int] | None = None
    """Returns the turn's number, or 0 during set-up. By default, a turn ends when the status changes its title."""
    starts: Callable[[Any], Mapping[str, str]] | None = None
    """Says, from turn 1's view, where each side of the standings started. By default, a start is its side."""
    start_names: Mapping[str, Message] = field(default_factory=dict)
    """The names of starts that are neither places nor sides."""
    eliminated: Callable[[Any], Iterable[str]] | None = None
    """Lists the seats or teams that are out, in a ruleset where that can happen."""
