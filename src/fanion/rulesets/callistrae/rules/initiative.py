"""Phase 1, CAL-3 to CAL-6: a turn opens, and players roll for the order of play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import count
from typing import ClassVar

from fanion.engine import (
    HOUR,
    Answer,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Preview,
    SeatId,
    Stage,
    say,
    seat_only,
    seat_options,
)
from fanion.engine.basics.calendar import DAY, midnight, next_weekday
from fanion.engine.parts.real_dice import dice_field, die_preview
from fanion.rulesets.callistrae.rules.upkeep.harvest import harvest
from fanion.rulesets.callistrae.settings import Settings
from fanion.rulesets.callistrae.state import Phase, Presence, Round, Turn, View, World, battle_due, choice_due


def schedule(settings: Settings, opened: int, zone: str, *, early: bool = False) -> Round:
    """Returns a new turn with its deadlines (CAL-6, CAL-15, CAL-34).

    Its days count from the Monday of the week in which the rolls are due.
    """
    notice = max(1, settings.notice_hours * HOUR, settings.early_notice_days * DAY if early else 0)
    roll_day = next_weekday(opened + notice, settings.roll_weekday, zone)
    move_day = next_weekday(midnight(roll_day, zone) + 1, settings.move_weekday, zone)
    last_day = max(roll_day + timedelta(days=settings.turn_days - roll_day.weekday()), move_day + timedelta(days=1))
    return Round(midnight(roll_day, zone), midnight(move_day, zone), midnight(last_day, zone))


def open_turn(turn: Turn) -> None:
    world = turn.world
    world.turn += 1
    carried, early = world.round.clashes, turn.now < world.round.ends
    world.phase, world.round = Phase.INITIATIVE, schedule(turn.settings, turn.now, turn.public.zone, early=early)
    key = "turn.opened_live" if turn.live else "turn.opened"
    turn.tell(key, "CAL-34", n=world.chapter_turn, rolls=world.round.rolls_due, moves=world.round.moves_due)
    world.round.clashes = carried
    for clash in carried.values():
        clash.carried = False
        if clash.battle and clash.battle.unplayed:
            clash.battle.stage, clash.battle.due = Stage.PLAYING, battle_due(turn)
    for seat in world.seats(Presence.PLAYING):
        if turn.reveal(seat_only(seat)).roll_for_me:
            roll(turn, seat)


def yet_to_roll(world: World) -> list[SeatId]:
    done = [*world.round.rolls, *world.round.scouting]
    return [seat for seat in world.seats(Presence.PLAYING) if seat not in done]


def adds_a_die(settings: Settings, face: int, nth: int) -> bool:
    """CAL-3: tells whether the nth die calls for another, as a 6 does."""
    return face == 6 and (settings.every_six_adds or nth == 1)


def roll(turn: Turn, seat: SeatId, real: Sequence[int] = ()) -> None:
    """Rolls a player's initiative and collects their harvest. Fanion rolls any dice that `real` does not give."""
    purpose = f"t{turn.world.turn}/initiative/{seat}"
    faces: list[int] = []
    while not faces or adds_a_die(turn.settings, faces[-1], len(faces)):
        n = len(faces)
        faces += turn.roll_many(f"{purpose}/{n + 1}", 1, real=list(real[n : n + 1]), by=seat)
    turn.world.round.rolls[seat] = sum(faces)
    turn.tell("initiative.rolled", "CAL-3", who=seat, total=sum(faces))
    harvest(turn, seat)


def rank(turn: Turn, rolls: dict[SeatId, int], purpose: str) -> list[SeatId]:
    """CAL-4: orders the players by their rolls, highest first.

    Tied players re-roll among themselves, and a 6 adds nothing.
    """
    ranking: list[SeatId] = []
    for total in sorted(set(rolls.values()), reverse=True):
        tied = [seat for seat in turn.seats if rolls.get(seat) == total]
        if len(tied) > 1:
            again = {}
            for seat in tied:
                again[seat] = turn.roll(f"{purpose}/tie/{seat}", by=seat)
                turn.tell("initiative.tie_break", "CAL-4", who=seat)
            tied = rank(turn, again, f"{purpose}/tie")
        ranking += tied
    return ranking


def order_of_play(ranking: list[SeatId], first: SeatId) -> list[SeatId]:
    """CAL-5: returns the order of play. A winner who names another to play first plays last."""
    winner, *others = ranking
    return list(ranking) if first == winner else [first, *(seat for seat in others if seat != first), winner]


def step(turn: Turn) -> bool:
    world = turn.world
    if yet_to_roll(world):
        return False
    world.round.ranking = rank(turn, world.round.rolls, f"t{world.turn}/initiative")
    # The winner's choice and the upkeeps share one deadline, which runs from the last roll.
    world.round.due = choice_due(turn)
    if len(world.round.ranking) > 1:
        world.phase = Phase.PRECEDENCE
    else:
        _set_order(turn, world.round.ranking)
    return True


def step_precedence(turn: Turn) -> bool:
    """Sets the order without asking, if the others who rolled have left and there is nobody to name."""
    ranking = turn.world.round.ranking
    if len(ranking) < 2:
        _set_order(turn, ranking)
    return len(ranking) < 2


def decisions(view: View) -> Iterator[Decision]:
    world = view.world
    if world.phase is Phase.INITIATIVE:
        for seat in yet_to_roll(world):
            yield RollInitiative(id=f"t{world.turn}/initiative/{seat}", actors=(seat,), due=world.round.rolls_due)
    elif world.phase is Phase.PRECEDENCE:
        yield NameFirst(id=f"t{world.turn}/first", actors=(world.round.ranking[0],), due=world.round.due)


@dataclass(kw_only=True)
class RollInitiative(Decision):
    rule: ClassVar = "CAL-3"

    def title(self, view: View) -> Message:
        return say("Roll for initiative")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Without a roll you spend the turn on reconnaissance: no harvest, no move."), rule="CAL-6")]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        if not view.live:
            return
        for n in count(1):
            name = "dice" if n == 1 else f"dice_{n}"
            yield dice_field(1, name, None if n == 1 else say("The die that the 6 adds"))
            if not (answer[name] and adds_a_die(view.settings, answer[name][0], n)):
                return

    def check(self, view: View, **dice: list[int] | None) -> Preview:
        return die_preview(real=any(dice.values()))

    def resolve(self, turn: Turn, **dice: list[int] | None) -> None:
        roll(turn, self.actors[0], [faces[0] for faces in dice.values() if faces])

    def lapse(self, turn: Turn) -> None:
        turn.world.round.scouting.append(self.actors[0])
        turn.tell("initiative.missed", "CAL-6", who=self.actors[0])


@dataclass(kw_only=True)
class NameFirst(Decision):
    rule: ClassVar = "CAL-5"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("You have the initiative: who plays first?")

    def verb(self, view: View) -> Message:
        return say("Set the order")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Play first, or name someone else and play last."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = seat_options(view.world.round.ranking)
        yield Choice("first", say("First to play"), options, initial=self.actors[0])

    def check(self, view: View, first: SeatId) -> Preview:
        order = order_of_play(view.world.round.ranking, first)
        return Preview(lines=[Line(say("Order of play: {order:seat}.", order=order))], confirm=say("Confirm the order"))

    def resolve(self, turn: Turn, first: SeatId) -> None:
        if first != self.actors[0]:
            turn.tell("initiative.ceded", self.rule, who=self.actors[0], first=first)
        _set_order(turn, order_of_play(turn.world.round.ranking, first))


def _set_order(turn: Turn, order: list[SeatId]) -> None:
    world = turn.world
    world.phase, world.round.order, world.round.queue = Phase.UPKEEP, list(order), list(order)
    for force in world.forces.values():
        if force.hex not in world.round.clashes:
            force.came_from = None
    if order:
        turn.tell("initiative.order", "CAL-5", order=list(order))
