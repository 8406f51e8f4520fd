"""Taking over a campaign that was begun on paper, at the start of a turn."""

from collections.abc import Iterator

from fanion.engine import Answer, Field, Line, Number, say
from fanion.engine.ruleset.desk import FromPaper
from fanion.rulesets.amjh.rules import armies, deployment, ledger, muster, objectives, orders
from fanion.rulesets.amjh.rules.battles import line_ups
from fanion.rulesets.amjh.state import Marker, Phase, Round, Turn, View


def _fields(view: View, answer: Answer) -> Iterator[Field]:
    start = say("Play resumes with its secret orders.")
    yield Number("number", say("The turn to play next"), 1, view.settings.turns, initial=1, help=start)


def _begin(turn: Turn, answer: Answer) -> None:
    """Starts the draft with each player on their edge, with the armies that they have built or one with no list."""
    world = turn.world
    if world.phase is Phase.MUSTER:
        muster.enlist(turn)
    for seat in turn.playing:
        orders.discard(turn, seat)
        turn.reveal(turn.allies_of(seat))
        for number in armies.of(turn, seat):
            marker = Marker(seat, number, deployment.default_sector(turn, seat))
            world.markers[marker.id] = marker
    world.phase, world.turn, world.round = Phase.PAPER, answer["number"], Round()


def _check(view: View) -> list[Line]:
    """Returns remarks on the draft. It refuses nothing, since every ruling keeps a draft playable."""
    world, lines = view.world, [Line(say("Turn {n} opens.", n=view.world.turn), rule="AMJ-6")]
    if unrated := [seat for seat, player in world.players.items() if player.vp and not player.op]:
        lines.append(Line(say("VP with no OP rank as 0: {who:seat}.", who=unrated), rule="AMJ-24", warning=True))
    if home := [s for s in view.playing if deployment.default_sector(view, s) in world.positions(s).values()]:
        lines.append(Line(say("An army is still where the draft began: {who:seat}.", who=home), warning=True))
    if places := [place for place in world.board.terrain if len(line_ups.teams_at(view, place)) > 1]:
        text = say("Enemies share {places:place}, and will fight unless they move apart.", places=places)
        lines.append(Line(text, rule="AMJ-8"))
    if view.settings.objectives:
        lines.append(Line(say("Whoever has no objective draws one."), rule="AMJ-3"))
    return [*lines, Line(say("Players can write the list of an army in any movement phase."), rule="AMJ-2")]


def _resume(turn: Turn) -> None:
    world = turn.world
    world.turn -= 1
    if world.turn:
        for player in world.players.values():
            player.levels = [None] * (world.turn - 1)
        ledger.close_turn(turn)
    objectives.deal(turn)
    orders.begin(turn)


PAPER = FromPaper(possible=lambda view: not view.world.turn, fields=_fields, begin=_begin, check=_check, resume=_resume)
