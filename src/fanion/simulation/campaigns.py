"""Bots play a campaign, one command at a time."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from random import Random

from fanion.engine import ORGANISER, Answer, Call, Decision, Game, Ruling, SeatId
from fanion.engine.filed_lists import FileList
from fanion.engine.powers import Power
from fanion.engine.reports import BattleDecision, Confirm, Report
from fanion.engine.take_backs import TakeBack
from fanion.engine.turn import Outcome
from fanion.simulation.bots import is_legal, legal_answer, random_answer
from fanion.simulation.tables import Tables

MOST_COMMANDS = 100_000
_EAGERNESS = {Call.MUST: 1.0, Call.SHOULD: 0.9, Call.INVITED: 0.15, Call.MAY: 0.04, Call.TIMED: 0.0}


class StuckError(Exception):
    """Play cannot go on: nobody can answer what is waited for, and no deadline will."""


@dataclass(frozen=True, slots=True)
class Act:
    actor: SeatId
    decision: Decision
    answer: Answer


@dataclass(slots=True)
class Bots:
    rng: Random
    absent: float = 0.0
    """The share of players' decisions that are left to the deadline."""
    meddling: float = 0.0
    """How often the organiser uses a power that nothing calls for."""
    sensible: Collection[str] = ()
    """The seats that try to win."""
    tables: Tables | None = None
    """Draws the battles. Without it, reports are as random as any other answer."""
    _silent: dict[tuple[str, SeatId], bool] = field(default_factory=dict)

    def next_act(self, game: Game, seats: Collection[str] | None = None) -> Act | None:
        """What one of these seats (by default all, and the organiser) does next, or None if they wait.

        A decision that they share with someone else, or that would move someone else's piece, is left to that someone.
        """
        waiting = game.waiting()
        awaited = {actor for decision in waiting for actor in decision.actors}
        actors = [seat for seat in [*game.seats, ORGANISER] if seats is None or seat in seats]
        self.rng.shuffle(actors)
        idler = [actor for actor in actors[:1] if actor not in awaited and awaited & set(actors)]
        for actor in idler + [actor for actor in actors if actor in awaited]:
            decisions = game.decisions(actor)
            if self.tables and (imposed := game.ruleset.lab.imposed):
                if act := _imposed(game, self.tables, actor, [d for d in decisions if isinstance(d, imposed)]):
                    return act
                decisions = [decision for decision in decisions if not isinstance(decision, imposed)]
            for decision in decisions:
                ours = set(decision.actors) <= set(actors)
                act = self._act(game, actor, decision) if ours and self._wants(game, actor, decision) else None
                if act and set(act.answer).isdisjoint(set(game.seats) - set(actors)):
                    return act
        return None

    def play(self, game: Game) -> Iterator[Outcome]:
        """Plays to the end, yielding after each command."""
        for _ in range(MOST_COMMANDS):
            if game.over:
                return
            yield from self.advance(game, self.next_act(game))
        raise StuckError(f"No end after {MOST_COMMANDS} commands.")

    def advance(self, game: Game, act: Act | None) -> list[Outcome]:
        """Plays the act. With none, lets a deadline pass or, failing that, has the organiser or a player step in."""
        if act is None and (deadline := game.next_deadline()) is not None:
            return game.pass_time(deadline)
        act = act or self.last_resort(game)
        return [game.submit(act.actor, act.decision.id, act.answer)]

    def last_resort(self, game: Game) -> Act:
        if game.state.public.has_organiser:
            asked = [(ORGANISER, d) for d in game.decisions(ORGANISER) if d.call not in (Call.MAY, Call.TIMED)]
            if waiting := [decision.id for decision in game.waiting_with_defaults() if game.ruleset.desk and not asked]:
                return Act(ORGANISER, game.decision(ORGANISER, "organiser/force"), {"about": waiting})
        else:
            asked = [(decision.actors[0], decision) for decision in game.waiting()]
        for actor, decision in asked:
            if act := self._act(game, actor, decision):
                return act
        raise StuckError(f"Nothing can answer {[decision.id for decision in game.waiting()]}.")

    def _wants(self, game: Game, actor: SeatId, decision: Decision) -> bool:
        if isinstance(decision, FileList) or (isinstance(decision, Power | TakeBack) and decision.call is Call.MAY):
            return False
        sensible, view = actor in self.sensible, game.view(actor)
        own = game.ruleset.lab.eagerness(view, decision) if sensible else None
        own = game.ruleset.bot_eagerness(view, decision) if own is None else own
        if actor == ORGANISER and own is not None:
            return self.rng.random() < own
        if actor == ORGANISER:
            return decision.call is Call.MUST or self.rng.random() < self.meddling / (
                10 if isinstance(decision, Ruling) else 1
            )
        if (decision.id, actor) not in self._silent:
            self._silent[decision.id, actor] = self.rng.random() < self.absent
        usual = float(decision.call in (Call.MUST, Call.SHOULD)) if sensible else _EAGERNESS[decision.call]
        eagerness = usual if own is None else own
        return not self._silent[decision.id, actor] and self.rng.random() < eagerness

    def _act(self, game: Game, actor: SeatId, decision: Decision) -> Act | None:
        if self.tables and isinstance(decision, Report) and (absence := _no_show(game, self.tables, decision)):
            return absence
        answer = legal_answer(game, actor, decision, self.rng, self._wishes(game, actor, decision))
        return None if answer is None else Act(actor, decision, answer)

    def _wishes(self, game: Game, actor: SeatId, decision: Decision) -> Iterator[Answer | None]:
        lab, view = game.ruleset.lab, game.view(actor)
        battle = decision.fight if isinstance(decision, BattleDecision) else None
        if self.tables and (battle or game.ruleset.tabletop):
            yield lab.fought(view, decision, self.tables.bout(game, battle), self.rng)
            if isinstance(decision, Confirm):
                yield random_answer(partial(decision.fields, view), self.rng, {"verdict": "confirm"})
        if lab.sensible and actor in self.sensible:
            yield lab.sensible(view, decision, self.rng)


def _imposed(game: Game, tables: Tables, actor: SeatId, decisions: list[Decision]) -> Act | None:
    if decisions:
        view, bout = game.view(actor), tables.bout(game, None)
        for decision in decisions:
            answer = game.ruleset.lab.fought(view, decision, bout, tables.chance(f"{decision.id}/{actor}"))
            if answer is not None:
                return Act(actor, decision, answer)
    return None


def _no_show(game: Game, tables: Tables, report: Report) -> Act | None:
    """The organiser's ruling, if one side stays away and the rules provide for that."""
    battle = report.fight
    if battle.unplayed and report.rules.unplayed_effect and game.ruleset.desk and (ending := tables.no_show(battle)):
        ruling, answer = game.decision(ORGANISER, f"{battle.id}/unplayed"), {"ending": ending.value}
        return Act(ORGANISER, ruling, answer) if is_legal(game.view(ORGANISER), ruling, answer) else None
    return None
