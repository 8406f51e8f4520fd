"""Bots play a campaign, one command at a time."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from random import Random

from fanion.engine import ORGANISER, Answer, Battle, Call, Decision, Game, Refusal, Ruling, SeatId
from fanion.engine.battles.reports import BattleDecision, Confirm, Report
from fanion.engine.core.decisions import Accepted, accept
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import Outcome
from fanion.engine.organiser.power import Power
from fanion.engine.parts.filed_lists import FileList
from fanion.simulation.battle_model import Tables
from fanion.simulation.random_answers import AtRandom, first_accepted

MOST_COMMANDS = 100_000
_EAGERNESS = {Call.MUST: 1.0, Call.SHOULD: 0.9, Call.INVITED: 0.15, Call.MAY: 0.04, Call.TIMED: 0.0}


class StuckError(Exception):
    """Play cannot go on: nobody can answer what is waited for, and no deadline will."""


@dataclass(slots=True)
class Act:
    actor: SeatId
    accepted: Accepted

    @property
    def decision(self) -> Decision:
        return self.accepted.decision

    @property
    def answer(self) -> Answer:
        return self.accepted.form.answer


@dataclass(slots=True)
class Bots:
    """Plays every seat, in rounds.

    Sensible seats first do what they want of their optional decisions, and then everyone who is waited for acts once,
    in a random order.
    """

    rng: Random
    absent: float = 0.0
    """The share of players' decisions that are left to the deadline."""
    meddling: float = 0.0
    """How often the organiser uses a power that nothing calls for."""
    sensible: Collection[str] = ()
    """The seats that try to win."""
    tables: Tables | None = None
    """Draws the battles. Without it, reports are as random as any other answer."""
    curiosity: float = 1.0
    """The chance, at each command, that someone drawn by lot looks in out of turn."""
    _silent: dict[tuple[str, SeatId], bool] = field(default_factory=dict)
    _round: list[SeatId] = field(default_factory=list)
    """The actors who have yet to act in this round."""
    _awaited: set[str] = field(default_factory=set)
    """The decisions that the round began with, less those answered."""
    _seized: set[tuple[str, SeatId]] = field(default_factory=set)
    """The optional decisions answered ahead of the next round. One that stays open must not hold play up for ever."""

    def next_act(self, game: Game, seats: Collection[str] | None = None) -> Act | None:
        """Returns what one of these seats (by default all, and the organiser) does next, or None if they wait.

        A decision that they share with someone else, or that would move someone else's piece, is left to that someone.
        """
        actors = [*game.state.public.seats, ORGANISER]
        others = set() if seats is None else {actor for actor in actors if actor not in seats}
        if others:
            actors = [actor for actor in actors if actor not in others]
        views = _Views(game, actors, others)
        return self._go_round(views, begun=False) or self._seize_chances(views) or self._begin_round(views)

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
        return [game.commit((act or self.last_resort(game)).accepted)]

    def last_resort(self, game: Game) -> Act:
        if game.state.public.has_organiser:
            asked = [(ORGANISER, d) for d in game.decisions(ORGANISER) if d.call not in (Call.MAY, Call.TIMED)]
            if waiting := [decision.id for decision in game.waiting_with_defaults() if game.ruleset.desk and not asked]:
                force = game.decision(ORGANISER, "organiser/force")
                return Act(ORGANISER, accept(game.view(ORGANISER), force, {"about": waiting}))
            if about := game.ruleset.lab.nudge(game.view()):
                asked.append((ORGANISER, game.decision(ORGANISER, about)))
        else:
            asked = [(decision.actors[0], decision) for decision in game.waiting()]
        for actor, decision in asked:
            if act := self._act(game, actor, game.view(actor), decision):
                return act
        raise StuckError(f"Nothing can answer {[decision.id for decision in game.waiting()]}.")

    def _seize_chances(self, views: "_Views") -> Act | None:
        if not self.sensible:
            return None
        seats = [actor for actor in views.actors if actor in self.sensible]
        self.rng.shuffle(seats)
        for seat in seats:
            optional = [d for d in views.in_play(seat) if d.call is not Call.MUST and (d.id, seat) not in self._seized]
            if act := self._first_wanted(views, seat, optional):
                self._seized.add((act.decision.id, seat))
                return act
        self._seized.clear()
        return None

    def _begin_round(self, views: "_Views") -> Act | None:
        waiting = views.game.waiting()
        awaited = {actor for decision in waiting for actor in decision.actors}
        self._awaited = {decision.id for decision in waiting}
        unprompted = views.game.ruleset.play.waits_for_nobody
        self._round = [actor for actor in views.actors if unprompted or actor in awaited]
        self.rng.shuffle(self._round)
        return self._go_round(views, begun=True)

    def _go_round(self, views: "_Views", *, begun: bool) -> Act | None:
        """Returns the round's next act. `begun` says that nothing has been played since the round began."""
        if self._round and self.rng.random() < self.curiosity and (act := self._look_in(views)):
            return act
        while self._round:
            actor = self._round.pop()
            decisions = self._offered(views, actor)
            if self.sensible and not begun:
                decisions = list(takewhile(self._is_safe_in_mid_round, decisions))
            if act := self._first_wanted(views, actor, decisions):
                self._awaited.discard(act.decision.id)
                return act
        return None

    def _is_safe_in_mid_round(self, decision: Decision) -> bool:
        """Tells whether an answer cannot move play on before sensible seats have had their chance."""
        return decision.call is not Call.MUST or (decision.id in self._awaited and len(self._awaited) > 1)

    def _look_in(self, views: "_Views") -> Act | None:
        actor = self.rng.choice(views.actors)
        if actor in self.sensible or actor in self._round:
            return None
        decisions = self._offered(views, actor)
        if any(decision.call is Call.MUST for decision in decisions):
            return None
        if act := self._first_wanted(views, actor, decisions):
            return act
        return self._first_wanted(views, actor, views.game.war_room(views.view(actor), decisions))

    def _offered(self, views: "_Views", actor: SeatId) -> list[Decision]:
        """Returns the actor's decisions, with the desk's only for an organiser who may meddle."""
        return views.game.decisions(actor) if actor == ORGANISER and self.meddling else views.in_play(actor)

    def _first_wanted(self, views: "_Views", actor: SeatId, decisions: list[Decision]) -> Act | None:
        game, view, others = views.game, views.view(actor), views.others
        if actor in others:
            return None
        if self.tables and (imposed := game.ruleset.lab.imposed):
            for decision in decisions:
                if isinstance(decision, imposed) and (act := _imposed(game, self.tables, actor, view, decision)):
                    return act
            decisions = [decision for decision in decisions if not isinstance(decision, imposed)]
        for decision in decisions:
            if others.isdisjoint(decision.actors) and self._wants(game, actor, view, decision):
                act = self._act(game, actor, view, decision)
                if act and others.isdisjoint(act.answer):
                    return act
        return None

    def _wants(self, game: Game, actor: SeatId, view: AnyView, decision: Decision) -> bool:
        if isinstance(decision, FileList) or (decision.call is Call.MAY and isinstance(decision, Power)):
            return False
        sensible = actor in self.sensible
        own = game.ruleset.lab.eagerness(view, decision) if sensible else None
        own = game.ruleset.bot_eagerness(view, decision) if own is None else own
        if actor == ORGANISER and own is not None:
            return self.rng.random() < own
        if actor == ORGANISER:
            meddling = self.meddling / 10 if isinstance(decision, Ruling) else self.meddling
            return decision.call is Call.MUST or self.rng.random() < meddling
        if self.absent and (decision.id, actor) not in self._silent:
            self._silent[decision.id, actor] = self.rng.random() < self.absent
        usual = float(decision.call in (Call.MUST, Call.SHOULD)) if sensible else _EAGERNESS[decision.call]
        eagerness = usual if own is None else own
        return not self._silent.get((decision.id, actor)) and self.rng.random() < eagerness

    def _act(self, game: Game, actor: SeatId, view: AnyView, decision: Decision) -> Act | None:
        if self.tables and isinstance(decision, Report) and (absence := _no_show(game, self.tables, decision)):
            return absence
        if self.tables and isinstance(decision, Report) and _must_wait(game, self.tables, actor, decision.fight):
            return None
        accepted = first_accepted(game.ruleset, view, decision, self.rng, self._wishes(game, actor, view, decision))
        return Act(actor, accepted) if accepted else None

    def _wishes(self, game: Game, actor: SeatId, view: AnyView, decision: Decision) -> Iterator[Answer | None]:
        lab = game.ruleset.lab
        battle = decision.fight if isinstance(decision, BattleDecision) else None
        if self.tables and (battle or game.ruleset.play.is_one_battle):
            yield lab.fought(view, decision, self.tables.bout(game, battle), self.rng)
            if isinstance(decision, Confirm):
                yield AtRandom(self.rng, {"verdict": "confirm"})
        if self.tables and lab.logged:
            yield lab.logged(view, decision, partial(self.tables.bout, game), self.rng)
        if lab.sensible and actor in self.sensible:
            yield lab.sensible(view, decision, self.rng)


def _imposed(game: Game, tables: Tables, actor: SeatId, view: AnyView, decision: Decision) -> Act | None:
    chance = tables.chance(f"{decision.id}/{actor}")
    answer = game.ruleset.lab.fought(view, decision, tables.bout(game, None), chance)
    return None if answer is None else Act(actor, accept(view, decision, answer))


class _Views:
    """What the actors see between two commands, worked out once for each."""

    def __init__(self, game: Game, actors: list[SeatId], others: set[SeatId]) -> None:
        self.game, self.actors, self.others = game, actors, others
        self._views: dict[SeatId, AnyView] = {}
        self._in_play: dict[SeatId, list[Decision]] = {}

    def view(self, actor: SeatId) -> AnyView:
        if actor not in self._views:
            self._views[actor] = self.game.view(actor)
        return self._views[actor]

    def in_play(self, actor: SeatId) -> list[Decision]:
        if actor not in self._in_play:
            self._in_play[actor] = self.game.in_play(self.view(actor))
        return self._in_play[actor]


def _must_wait(game: Game, tables: Tables, actor: SeatId, battle: Battle) -> bool:
    """Tells whether the actor has lost, under rules in which the winner reports."""
    if not game.ruleset.lab.winner_reports or (bout := tables.bout(game, battle)).close:
        return False
    return bout.attacker_wins != (battle.plays_for(actor) in battle.attackers)


def _no_show(game: Game, tables: Tables, report: Report) -> Act | None:
    """Returns the organiser's ruling, if one side stays away and the rules provide for that."""
    battle = report.fight
    if battle.unplayed and report.rules.unplayed_effect and game.ruleset.desk and (ending := tables.no_show(battle)):
        ruling, answer = game.decision(ORGANISER, f"{battle.id}/unplayed"), {"ending": ending.value}
        with suppress(Refusal):
            return Act(ORGANISER, accept(game.view(ORGANISER), ruling, answer))
    return None
