"""A campaign in memory: the one place where commands run."""

import copy
import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from zoneinfo import ZoneInfo

from fanion.engine.decisions import Call, Decision
from fanion.engine.dice import Dice, SeededDice
from fanion.engine.displays import Standing
from fanion.engine.fields import Answer, Text
from fanion.engine.forms import Form
from fanion.engine.journal import Entry, Journal
from fanion.engine.messages import say
from fanion.engine.previews import Preview, Refusal
from fanion.engine.proposals import proposal_decisions
from fanion.engine.rulesets import AnyRuleset, find_ruleset
from fanion.engine.seats import NOBODY, REFEREES, SPECTATOR, Seat, SeatId, Viewer, seat_only, team_only
from fanion.engine.state import FORMAT, AnyView, Public, State
from fanion.engine.storage import Document, dump_state, load_settings, load_state
from fanion.engine.strikes import Rewound, rewind
from fanion.engine.take_backs import remember, take_back_decisions
from fanion.engine.turn import AnyTurn, Command, Outcome, Turn
from fanion.engine.wording import Wording

MONDAY_NOON = 1_767_614_400
"""5 January 2026, 12:00 UTC: when a campaign in memory starts, unless told otherwise."""
_MOST_STEPS = 10_000
_URGENCY = {Call.MUST: 0, Call.SHOULD: 0, Call.INVITED: 1, Call.TIMED: 2, Call.MAY: 2}


class Closed(Refusal):
    """The decision is not open, or not to this viewer. The two look alike on purpose."""


class Game:
    """`who` is a seat's id ("p1"), `ORGANISER`, or a `Viewer`."""

    def __init__(self, ruleset: AnyRuleset, state: State[Any, Any, Any], dice: Dice, journal: Journal | None) -> None:
        self.ruleset = ruleset
        self.state = state
        self.dice = dice
        self.journal = journal
        self.earlier: Callable[[], Iterable[Entry]] | None = None
        """Gives the entries that came before its journal's. Without them, nothing can be taken back."""

    @classmethod
    def load(cls, ruleset: AnyRuleset, document: Document, dice: Dice, journal: Journal | None = None) -> "Game":
        return cls(ruleset, load_state(ruleset, document), dice, journal)

    def at(self, document: Document) -> "Game":
        """Another position, under the same rules and dice. It records nothing."""
        return Game.load(self.ruleset, document, self.dice)

    def save(self) -> Document:
        return dump_state(self.ruleset, self.state.public, self.state.drawers)

    @property
    def seats(self) -> list[SeatId]:
        return list(self.state.public.seats)

    @property
    def now(self) -> int:
        return self.state.public.now

    @property
    def over(self) -> bool:
        return self.state.public.over

    def view(self, who: Viewer | str = SPECTATOR) -> AnyView:
        return self.state.view(Viewer.of(who))

    def wording(
        self, language: str = "en", names: Mapping[str, str] | None = None, cited: Callable[[str], str] = str
    ) -> Wording:
        public = self.state.public
        titles = {name: team.name for name, team in public.teams.items()} | public.regions
        return Wording(language, self.ruleset.locale, public.zone, names or {}, cited, titles)

    def standings(self, who: Viewer | str = SPECTATOR) -> list[Standing]:
        return self.ruleset.standings(self.view(who))

    def decisions(self, who: Viewer | str) -> list[Decision]:
        """What this viewer may answer now, the most pressing first."""
        view = self.view(who)
        mine = [decision for decision in self.ruleset.decisions(view) if view.viewer.acts_as(decision.actors)]
        if self.ruleset.counsel and view.viewer.seat in view.seats:
            mine += proposal_decisions(view, self.ruleset.counsel(view), {decision.id for decision in mine})
        if self.ruleset.tabletop and self.earlier:
            mine = [*take_back_decisions(view, self.ruleset, self.without), *mine]
        return sorted(mine, key=lambda decision: _URGENCY[decision.call])

    def decision(self, who: Viewer | str, about: str) -> Decision:
        return _find(self.decisions(who), about)

    def waiting(self) -> list[Decision]:
        """The decisions that hold up play. They follow from the public state alone."""
        return [decision for decision in self.ruleset.decisions(self.view()) if decision.call is Call.MUST]

    def next_deadline(self) -> int | None:
        return min((decision.due for decision in self._clocked() if decision.due is not None), default=None)

    def preview(self, who: Viewer | str, about: str, answer: Answer | None = None) -> Preview:
        return self.decision(who, about).accept(self.view(who), {} if answer is None else answer)[1]

    def submit(
        self,
        who: Viewer | str,
        about: str,
        answer: Answer | None = None,
        *,
        at: int | None = None,
        quote: str | None = None,
        cite: Callable[[str], str] | None = None,
    ) -> Outcome:
        """Plays an answer, or raises a `Refusal` and changes nothing. `cite` swaps prose for a citation of it."""
        viewer = Viewer.of(who)
        decision = self.decision(viewer, about)
        form, preview = decision.accept(self.view(viewer), {} if answer is None else answer)
        if quote is not None and quote != preview.quote:
            raise Refusal(say("Things have changed since this was shown. Check the new sum, then confirm again."))
        if cite:
            _cite_prose(form, cite)
        actor = viewer.acts_as(decision.actors)
        command = Command("answer", self._moment(at), actor, about, copy.deepcopy(form.answer))
        outcome = Outcome(command, decision.audience, tuple(filter(None, [decision.behalf or actor])))
        return self._run(outcome, lambda turn: decision.resolve(turn, **form.answer))

    def pass_time(self, until: int) -> list[Outcome]:
        """Applies the default of each decision that is overdue. Deadlines that this opens run from `until`."""
        outcomes = []
        while overdue := [d for d in self._clocked() if d.due is not None and d.due <= until]:
            outcomes.append(self._lapse(min(overdue, key=lambda decision: decision.due or 0), until))
        return outcomes

    def announce(self, key: str, args: Answer, *, by: SeatId | None = None, at: int | None = None) -> Outcome:
        """Puts on record something that happened outside the rules, such as a seat changing hands."""
        outcome = Outcome(Command("notice", self._moment(at), by, key, args))
        return self._run(outcome, lambda turn: turn.tell(key, **args))

    def without(self, entry: int) -> Rewound:
        """What striking that entry would leave. Nothing changes."""
        assert self.earlier, "It has no record to go back through."
        return rewind(self, [*self.earlier(), *(self.journal.entries if self.journal else ())], entry)

    def replay(self, command: Command) -> Outcome:
        if command.kind == "deadline":
            return self._lapse(_find(self._clocked(), command.about), command.at)
        if command.kind == "answer" and command.by:
            return self.submit(command.by, command.about, command.answer, at=command.at)
        return self.announce(command.about, command.answer, by=command.by, at=command.at)

    def _clocked(self) -> list[Decision]:
        return [
            decision for decision in self.ruleset.decisions(self.view()) if decision.call in (Call.MUST, Call.TIMED)
        ]

    def _moment(self, at: int | None) -> int:
        return max(self.now, at or 0)

    def _lapse(self, decision: Decision, at: int) -> Outcome:
        command = Command("deadline", self._moment(at), about=decision.id)
        return self._run(Outcome(command, on_behalf=decision.actors), decision.lapse)

    def _run(self, outcome: Outcome, act: Callable[[AnyTurn], None]) -> Outcome:
        self.state.public.now = outcome.command.at
        self.state.public.entry += 1
        turn = Turn(self.state, self.dice, outcome)
        act(turn)
        for _ in range(_MOST_STEPS):
            if not self.ruleset.step(turn):
                break
        else:
            raise RuntimeError(f"{self.ruleset.name} never came to rest after {outcome.command}")
        if self.ruleset.tabletop:
            remember(turn)
        turn.close()
        if self.journal is not None:
            self.journal.record(outcome, self.save())
        return outcome


def _find(decisions: list[Decision], about: str) -> Decision:
    found = next((decision for decision in decisions if decision.id == about), None)
    if found is None:
        raise Closed(say("This is no longer open to you: it was answered, or play has moved on."))
    return found


def _cite_prose(form: Form, cite: Callable[[str], str]) -> None:
    for filled in form.fields:
        if isinstance(filled.field, Text) and filled.field.prose and filled.value:
            form.answer[filled.field.name] = cite(filled.value)
        for row in filled.rows:
            _cite_prose(row, cite)


def new_game(
    ruleset: str | AnyRuleset,
    players: int | None = None,
    *,
    seed: int | str | None = None,
    settings: dict[str, Any] | None = None,
    zone: str = "UTC",
    at: int = MONDAY_NOON,
    map_seed: int | None = None,
    dice: Dice | None = None,
    journal: bool = True,
    has_organiser: bool = True,
) -> Game:
    """Opens a campaign with seats "p1", "p2" and so on. The same `seed` gives the same map and dice."""
    rules = find_ruleset(ruleset) if isinstance(ruleset, str) else ruleset
    count = rules.usual_players if players is None else players
    if count not in rules.players:
        raise Refusal(say("This ruleset takes {low} to {high} players.", low=rules.players[0], high=rules.players[-1]))
    try:
        ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise Refusal(say("“{zone}” is not a time zone. Use a name such as Europe/Paris.", zone=zone)) from None
    seeded = SeededDice(secrets.token_hex(32) if seed is None else str(seed))
    chosen = load_settings(rules, settings or {})
    seats = {SeatId(f"p{n}"): Seat(side=n) for n in range(1, count + 1)}
    teams = rules.teams(chosen, seats)
    map_seed = int(seeded.seed("map")[:8], 16) if map_seed is None else map_seed
    world = rules.begin(chosen, seats, map_seed)
    audiences = [*map(seat_only, seats), *map(team_only, teams), REFEREES, NOBODY]
    public = Public(
        FORMAT, rules.name, zone, at, seats, chosen, world, has_organiser and not rules.tabletop, teams=teams
    )
    state = State(public, {audience: rules.drawer() for audience in audiences})
    game = Game(rules, state, dice or seeded, Journal() if journal else None)
    game.earlier = tuple if journal else None

    def open_campaign(turn: AnyTurn) -> None:
        turn.tell("campaign.opened", players=count)
        turn.open()
        rules.prepare(turn, map_seed)

    game._run(Outcome(Command("open", at)), open_campaign)
    return game
