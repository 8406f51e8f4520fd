"""CAL-37: taking over a campaign that was begun on paper, at the start of one of its turns."""

from collections.abc import Iterator

from fanion.engine import Answer, Field, Line, Number, Refusal, SeatId, say
from fanion.engine.ruleset.desk import FromPaper
from fanion.rulesets.callistrae.rules import initiative
from fanion.rulesets.callistrae.state import Phase, Presence, Round, Turn, View


def _possible(view: View) -> bool:
    return view.world.turn == 0 and view.world.phase in (Phase.MUSTER, Phase.LANDING)


def _fields(view: View, answer: Answer) -> Iterator[Field]:
    yield Number("chapter", say("Chapter"), 1, 99, initial=1)
    before = say("Copy the position as it stands before that turn’s initiative and harvest.")
    yield Number("number", say("Turn about to be played"), 1, view.settings.chapter_turns, initial=1, help=before)


def _begin(turn: Turn, answer: Answer) -> None:
    world = turn.world
    world.phase, world.round = Phase.PAPER, Round()
    world.chapter, world.turn = answer["chapter"], answer["number"] - 1


def _without_a_force(view: View) -> list[SeatId]:
    return [seat for seat, holder in view.seats.items() if not holder.retired and not view.world.forces_of(seat)]


def _check(view: View) -> list[Line]:
    world, out = view.world, _without_a_force(view)
    playing = world.seats(Presence.PLAYING)
    if len(playing) < 2:
        raise Refusal(say("Give at least two players a force."), "CAL-2")
    if holders := [seat for seat in out if world.hexes_of(seat)]:
        raise Refusal(
            say("Hexes but no force: {who:seat}. Add a force, or make the hexes neutral.", who=holders), "CAL-29"
        )
    lines = [Line(say("Turn {n} opens, with the roll for initiative.", n=world.chapter_turn + 1))]
    if owing := [seat for seat in playing if world.players[seat].stand_in]:
        lines.append(Line(say("Still to bring their own list: {who:seat}.", who=owing), rule="CAL-1"))
    if landless := [seat for seat in playing if not world.hexes_of(seat)]:
        lines.append(Line(say("With no hex: {who:seat}.", who=landless), warning=True))
    if out:
        lines.append(
            Line(say("With no force, and so out of the chapter: {who:seat}.", who=out), rule="CAL-29", warning=True)
        )
    return lines


def _resume(turn: Turn) -> None:
    for seat in _without_a_force(turn):
        turn.world.put_out(seat)
        turn.tell("player.out", "CAL-29", who=seat)
    initiative.open_turn(turn)


PAPER = FromPaper(possible=_possible, fields=_fields, begin=_begin, check=_check, resume=_resume)
