"""LEA-2: once a turn, each player may name a hex and an opponent."""

from collections.abc import Iterator

from fanion import engine
from fanion.boards import Hex
from fanion.engine import DAY, Answer, Choice, Field, Flag, Message, Place, Preview, SeatId, Stage, say
from fanion_league.battles import armies, army_points
from fanion_league.state import Match, Turn, View, World


def targets(world: World, seat: SeatId) -> list[Hex]:
    own = world.hexes(seat)
    border = {near for place in own for near in world.board.neighbours(place)}
    barred = {*own, *(match.place for match in world.battles)}
    return [place for place in world.board.terrain if (place in border or not own) and place not in barred]


class Challenge(engine.Decision):
    rule = "LEA-2"
    on_map = True

    def title(self, view: View) -> Message:
        return say("Issue a challenge")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Flag("rest", say("No challenge this turn"), initial=False)
        places = engine.place_options(targets(view.world, self.actors[0]))
        yield Place("hex", say("Hex to fight for"), places, shown=not answer["rest"])
        rivals = engine.seat_options(seat for seat in view.playing if seat not in self.actors)
        undefended = bool(answer["hex"]) and view.world.holders.get(answer["hex"]) not in view.playing
        yield Choice("rival", say("Opponent"), rivals, shown=undefended and not answer["rest"])

    def check(self, view: View, rest: bool, hex: Hex, rival: SeatId) -> Preview:
        if rest:
            return Preview(confirm=say("Pass"))
        match = self.match(view, hex, rival)
        return Preview(match.versus, armies(view, match), confirm=say("Send the challenge"))

    def resolve(self, turn: Turn, rest: bool, hex: Hex | None, rival: SeatId) -> None:
        turn.world.challengers.remove(turn.actor)
        if rest or not hex:
            return turn.tell("challenge.passed", self.rule, who=turn.actor)
        match = self.match(turn, hex, rival)
        turn.world.battles.append(match)
        turn.tell("challenge.sent", self.rule, topic=match.id, who=turn.actor, other=match.defenders, hex=hex)

    def match(self, view: View, hex: Hex, rival: SeatId) -> Match:
        seat, holder = self.actors[0], view.world.holders.get(hex)
        rival = holder if holder in view.playing else rival
        points = {seat: army_points(view, seat, rival), rival: army_points(view, rival, seat)}
        id, due = f"t{view.world.turn}/battle/{seat}", view.world.due + view.settings.battle_days * DAY
        return Match(id=id, place=hex, attackers=[seat], defenders=[rival], points=points, stage=Stage.PLAYING, due=due)
