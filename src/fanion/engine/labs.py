"""What a ruleset gives the balance lab: a bot that tries to win, battles under a model, and what to observe."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from fanion.engine.decisions import Decision
from fanion.engine.fields import Answer
from fanion.engine.messages import Message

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
        """It is a draw, under rules that have them: one battle in ten, between equals."""
        return abs(self.margin) < _CLOSE


def _name_the_winner(view: Any, decision: Any, bout: Bout, rng: Random) -> Answer | None:
    """The report of `win_or_draw`. Under other rules it is refused, and battles are left to chance."""
    battle = getattr(decision, "fight", None)
    side = battle and (battle.attackers if bout.attacker_wins else battle.defenders)
    return {"winner": "draw" if bout.close else side[0]} if side else None


@dataclass(frozen=True, kw_only=True)
class Lab:
    sensible: Callable[[Any, Decision, Random], Answer | None] | None = None
    """From its seat's view, an answer that tries to win. With None, the random bot answers."""
    eagerness: Callable[[Any, Decision], float | None] = lambda view, decision: None
    """The chance that the sensible bot answers a decision. By default it does what is due, and no more."""

    points: Callable[[Any, Any], tuple[int, int]] = lambda view, battle: (1, 1)
    """What the attacker and the defender put on the table, from a view with every drawer open.

    A tabletop ruleset is one battle, given here as None, which its first seat attacks. Its points are read
    afresh each turn, under the same luck, so that what its players choose can count.
    """
    fought: Callable[[Any, Decision, Bout, Random], Answer | None] = _name_the_winner
    """From the actor's view, the answer that tells of that bout: a report, or losses. None for any other decision."""
    imposed: tuple[type[Decision], ...] = ()
    """At a tabletop, the decisions that record what happened, such as losses. No bot chooses to answer them.

    They come first whenever `fought` has an answer. It gets the same random numbers each time that it is asked.
    """
    winner_reports: bool = False
    """The rules refuse the loser's report, so a bot that has lost waits for it."""

    turn: Callable[[Any], int] | None = None
    """From 1, and 0 during set-up. By default, a turn ends when the status changes its title."""
    starts: Callable[[Any], Mapping[str, str]] | None = None
    """For those in the standings, where each started, as far as turn 1's view shows. By default, its own side."""
    start_names: Mapping[str, Message] = field(default_factory=dict)
    """For starts that are neither places nor sides."""
    eliminated: Callable[[Any], Iterable[str]] | None = None
    """The seats or teams that are out, in a ruleset where that can happen."""
