"""CER-31: taking over a campaign that was begun on paper, at the start of a turn."""

from collections.abc import Iterator

from fanion.engine import Answer, Field, Line, Number, Refusal, say
from fanion.engine.ruleset.desk import FromPaper
from fanion.rulesets.cerberus.rules import ledger, turns, veil
from fanion.rulesets.cerberus.state import CAMPS, NEUTRAL, Phase, Round, Turn, View
from fanion.rulesets.cerberus.text.terms import in_pc

RULE = "CER-31"
_LAST_TURN = 99


def _fields(view: View, answer: Answer) -> Iterator[Field]:
    yield Number("number", say("The turn about to begin"), 1, _LAST_TURN, initial=1)
    turn = answer["number"] or 1
    usual = say("Left empty, it is act {n}. Its systems are revealed to everyone at once.", n=_usual_act(view, turn))
    yield Number("act", say("Its act"), 1, min(turn, view.settings.acts), optional=True, help=usual)
    act = answer["act"] or _usual_act(view, turn)
    usual = say("Left empty, it is turn {n}.", n=_usual_start(view, turn, act))
    yield Number("act_began", say("That act began on turn"), act, turn if act > 1 else 1, optional=True, help=usual)


def _usual_act(view: View, turn: int) -> int:
    return min((turn - 1) // view.settings.turns_per_act + 1, view.settings.acts)


def _usual_start(view: View, turn: int, act: int) -> int:
    return min((act - 1) * view.settings.turns_per_act + 1, turn)


def _begin(turn: Turn, answer: Answer) -> None:
    world = turn.world
    world.turn, world.act = answer["number"], answer["act"] or _usual_act(turn, answer["number"])
    world.act_began = answer["act_began"] or _usual_start(turn, world.turn, world.act)
    world.phase, world.round = Phase.MANOEUVRE, Round()
    world.flags = {place: holder for place, holder in world.flags.items() if holder == NEUTRAL}
    if world.act > 1:
        turn.tell("act.opened", "CER-1", n=world.act)
        veil.lift(turn)


def _check(view: View) -> list[Line]:
    world = view.world
    hexes = {camp: len(world.held(camp)) for camp in CAMPS}
    if not any(hexes.values()):
        raise Refusal(say("No camp has a flag yet. Set who holds the hexes."), RULE)
    lines = [Line(say("Turn {n} opens with its manoeuvre, in act {act}.", n=world.turn, act=world.act), rule=RULE)]
    for camp in CAMPS:
        pc = world.scores[camp].pc if view.settings.banked else ledger.pc_now(view, camp)
        lines.append(Line(say("{who:seat}: {n:# hex|# hexes}", who=camp, n=hexes[camp]), in_pc(pc)))
    if landless := [camp for camp in CAMPS if not hexes[camp]]:
        lines.append(Line(say("No flag, and so one to place: {who:seat}.", who=landless), rule="CER-9", warning=True))
    if held := _held_mysteries(view):
        text = say(
            "Publishing reveals the mysteries at {places:place}, which these PC leave out. If the paper says what "
            "they were, set those objectives first.",
            places=held,
        )
        lines.append(Line(text, rule="CER-5", warning=True))
    if late := [seat for seat in view.playing if not world.players[seat].warlord]:
        text = say("Still to name a Grand Warlord, which can be done later: {who:seat}.", who=late)
        lines.append(Line(text, rule="CER-2"))
    return lines


def _held_mysteries(view: View) -> list[str]:
    return [place for place in view.world.mysteries if view.world.flags.get(place) in CAMPS]


def _resume(turn: Turn) -> None:
    """Starts play from the draft. Its position also stands for the last tally, which gives the order of the camps."""
    world = turn.world
    for place in _held_mysteries(turn):
        veil.plant(turn, world.flags[place], place)
    world.turn -= 1
    if world.turn and not turn.settings.banked:
        ledger.tally_camps(turn)
    if world.turn:
        on_paper = [None] * (world.turn - 1)
        for score in world.scores.values():
            score.history = [*on_paper, score.pc]
    turns.open_turn(turn)


PAPER = FromPaper(possible=lambda view: not view.world.turn, fields=_fields, begin=_begin, check=_check, resume=_resume)
