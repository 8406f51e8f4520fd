"""Army lists: a player's usual one, and the one that they bring to a battle. No rule depends on either."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Decision, Line, Message, Panel, SeatId, say
from fanion.engine.parts.filed_lists import FiledList, FileList
from fanion.rulesets.cerberus.state import Challenge, Turn, View


def decisions(view: View) -> Iterator[Decision]:
    seat = view.viewer.seat
    if seat not in view.seats or view.public.over:
        return
    usual = view.world.players[seat].army
    for battle in view.world.round.challenges.values():
        if battle.unplayed and (player := battle.plays_for(seat)):
            yield BattleList(
                id=f"{battle.id}/list/{seat}",
                actors=(seat,),
                battle=battle.id,
                fight=battle,
                player=player,
                filed=battle.lists.get(player),
                usual=usual,
            )
    yield UsualList(id=f"list/{seat}", actors=(seat,), filed=usual)


def panels(battle: Challenge) -> list[Panel]:
    return [
        battle.lists[player].panel(say("Army list"), battle.stand_ins.get(player, player))
        for player in (*battle.attackers, *battle.defenders)
        if player in battle.lists
    ]


def against_the_size(battle: Challenge, players: list[SeatId], lists: Mapping[SeatId, FiledList]) -> list[Line]:
    """Compares a side's lists, added together, with the agreed size of the game."""
    filed = [lists[player].points for player in players if player in lists]
    figure, over = say("{n} of {most} pts", n=sum(filed), most=battle.points), sum(filed) - battle.points
    lines = [Line(say("The side’s lists"), figure)] if filed else []
    if over > 0:
        lines.append(Line(say("That is {n:# point|# points} over the agreed size.", n=over), warning=True))
    return lines


@dataclass(kw_only=True)
class UsualList(FileList):
    shelf: ClassVar = "own page"

    def title(self, view: View) -> Message:
        return say("Change your usual list") if self.filed else say("File your usual list")

    def keep(self, turn: Turn, army: FiledList | None) -> None:
        turn.world.players[self.actors[0]].army = army


@dataclass(kw_only=True)
class BattleList(FileList):
    fight: Challenge
    player: SeatId
    """The player whose list it is: its author, or the one whom they stand in for."""

    def remarks(self, view: View, army: FiledList) -> list[Line]:
        battle = self.fight
        side = battle.attackers if self.player in battle.attackers else battle.defenders
        return against_the_size(battle, side, battle.lists | {self.player: army})

    def keep(self, turn: Turn, army: FiledList | None) -> None:
        lists = turn.world.round.challenges[self.fight.id].lists
        if army:
            lists[self.player] = army
        else:
            del lists[self.player]
