"""A turn opens, and the organiser closes it: the end of combat (CER-17), the tally, and the acts (CER-1)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Call,
    Choice,
    Decision,
    Field,
    Flag,
    Line,
    Message,
    Option,
    Preview,
    Refusal,
    SeatId,
    say,
)
from fanion.engine.parts.names import named
from fanion.engine.parts.ranking import first_placed
from fanion.rulesets.cerberus.rules import camp_order, ledger, veil, warlords
from fanion.rulesets.cerberus.rules.battles import stages, unplayed
from fanion.rulesets.cerberus.settings import Settings
from fanion.rulesets.cerberus.state import CAMPS, Phase, Round, Turn, View
from fanion.rulesets.cerberus.text.terms import in_pc


def open_turn(turn: Turn) -> None:
    world = turn.world
    world.turn += 1
    carried = world.round.challenges
    for drawer in turn.drawers.values():
        drawer.proposals.clear()
    order = camp_order.order_of_play(turn, f"t{world.turn}/order")
    mission = world.round.mission if world.turn == 1 else None
    world.phase, world.round = Phase.MANOEUVRE, Round(order, list(order), mission=mission)
    unplayed.bring_forward(turn, carried)
    turn.tell("turn.opened", "CER-8", n=world.turn, order=order)


def decisions(view: View) -> Iterator[Decision]:
    world = view.world
    if world.phase is Phase.COMBAT and world.round.settled:
        ripe = not idle_camps(view)
        call = Call.MUST if not world.round.queue else Call.INVITED if ripe else Call.MAY
        yield EndCombat(id=f"t{world.turn}/end", actors=(ORGANISER,), call=call)


def idle_camps(view: View) -> list[str]:
    return [camp for camp in CAMPS if not set(view.members(camp)) & set(view.world.round.played)]


def length_remarks(view: View, settings: Settings) -> list[Line]:
    """Warns the organiser whose new settings make the present turn the last of its act."""
    played = view.world.turn - view.world.act_began + 1
    if not settings.turns_per_act <= played < view.settings.turns_per_act:
        return []
    text = say("This is turn {n} of the act, so its tally will suggest that the act end.", n=played)
    return [Line(text, rule="CER-1", warning=True)]


def _finish(turn: Turn) -> None:
    for battle in list(turn.world.round.challenges.values()):
        unplayed.cancel(turn, battle)
        stages.archive(turn, battle)
    turn.world.phase, turn.world.round = Phase.ENDED, Round()
    warlords.reveal_ambitions(turn)
    winners = first_placed(ledger.ranks(turn))
    turn.tell("campaign.ended", "CER-22", who=winners, other=ledger.grand_victors(turn))
    turn.finish()


@dataclass(kw_only=True)
class EndCombat(Decision):
    rule: ClassVar = "CER-17"

    def title(self, view: View) -> Message:
        return say("End the combat phase")

    def verb(self, view: View) -> Message:
        return say("See the tally")

    def brief(self, view: View) -> list[Line]:
        idle: list[SeatId] = [seat for seat in view.playing if seat not in view.world.round.played]
        text = say("Yet to play this turn: {who:seat}.", who=idle) if idle else say("Everyone has played this turn.")
        return [Line(text, rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world, settings = view.world, view.settings
        veiled = say("It reveals {n:# system|# systems}", n=world.veiled.count(world.act + 1))
        options = [] if world.round.queue else [Option("round", say("Open another round of challenges"))]
        options.append(Option("turn", say("Tally, then the next turn")))
        if world.act < settings.acts:
            options.append(Option("act", say("Tally, then act {n}", n=world.act + 1), note=veiled))
        options.append(Option("end", say("Tally, and end the campaign")))
        due = "act" if world.act < settings.acts else "end"
        usual = due if world.turn - world.act_began + 1 >= settings.turns_per_act else "turn"
        yield Choice("then", say("What comes next"), options, initial=usual)
        short = say("No battle played by: {who:seat}.", who=idle_camps(view)) if idle_camps(view) else None
        yield Flag(
            "short",
            say("End it all the same"),
            needed=True,
            help=short,
            shown=bool(short) and answer["then"] != "round",
        )

    def check(self, view: View, then: str, short: bool) -> Preview:
        if then == "round":
            return Preview(
                lines=[Line(say("Each camp may issue one more challenge."), rule="CER-15")],
                confirm=say("Open the round"),
            )
        lines = [
            Line(named(camp), in_pc(ledger.pc_now(view, camp)))
            for camp in sorted(CAMPS, key=ledger.ranks(view).__getitem__)
        ]
        if carried := [battle.place for battle in view.world.round.challenges.values()]:
            text = say("Carried into the next turn: {places:place}.", places=carried)
            if then == "end":
                text = say("Cancelled, as there is no next turn: {places:place}.", places=carried)
            lines.append(Line(text, rule="CER-29", warning=then == "end"))
        preview = Preview(
            say("The tally of turn {n}", n=view.world.turn),
            lines,
            confirm=say("End the campaign") if then == "end" else say("Tally the turn"),
        )
        if (idle := idle_camps(view)) and not short:
            text = say(
                "Each camp should play a battle a turn. To go on without {who:seat}, confirm it above.", who=idle
            )
            raise Refusal(text, self.rule, field="short", preview=preview)
        return preview

    def resolve(self, turn: Turn, then: str, short: bool) -> None:
        world = turn.world
        if then == "round":
            return stages.open_round(turn)
        turn.tell(
            "combat.cut_short" if idle_camps(turn) else "combat.ended", self.rule, n=world.turn, idle=idle_camps(turn)
        )
        ledger.tally(turn)
        if then == "end":
            return _finish(turn)
        turn.renew_seed()
        if then == "act":
            world.act, world.act_began = world.act + 1, world.turn + 1
            turn.tell("act.opened", "CER-1", n=world.act)
            veil.lift(turn)
        open_turn(turn)
