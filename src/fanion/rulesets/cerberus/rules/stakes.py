"""What a move or a battle would change, in words and in PC."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fanion.engine import Line, Message, say
from fanion.engine.parts.names import place_name
from fanion.rulesets.cerberus.rules import ledger
from fanion.rulesets.cerberus.state import NEUTRAL, Challenge, View, planet_of


def swing(view: View, camp: str, changes: Mapping[str, str | None]) -> int:
    """Returns how that camp's PC would change, if these hexes changed hands."""
    before = [place for planet in dict.fromkeys(map(planet_of, changes)) for place in view.world.held(camp, planet)]
    after = [place for place in before if place not in changes] + [p for p, to in changes.items() if to == camp]
    return ledger.map_points(view, after) - ledger.map_points(view, before)


def signed(low: int, high: int | None = None) -> Message:
    shown = [f"{n:+}".replace("-", "−") for n in sorted({low, low if high is None else high}, key=abs)]
    return say("{n} PC", n=shown[0]) if len(shown) == 1 else say("{a} to {b} PC", a=shown[0], b=shown[1])


def with_site(view: View, place: str) -> Message:
    if site := view.world.sites.get(place):
        return say("{place:place} ({name})", place=place, name=site.name)
    return (
        say("{place:place} (a mystery objective)", place=place) if place in view.world.mysteries else place_name(place)
    )


def of_moves(view: View, camp: str, taken: Sequence[str], left: Sequence[str] = ()) -> list[Line]:
    changes: dict[str, str | None] = {**dict.fromkeys(left), **dict.fromkeys(taken, camp)}
    label = say("{value}", value=[with_site(view, place) for place in taken])
    return [Line(label, signed(swing(view, camp, changes)), "CER-18")]


def exposed(view: View, battle: Challenge) -> list[str]:
    """Lists the attacker's hexes of which one is lost if the attack fails (CER-6, CER-13, CER-16)."""
    world = view.world
    if battle.orbital:
        return world.held(battle.camp, planet_of(battle.spaceport)) if battle.spaceport else []
    near = [] if battle.enemy == NEUTRAL else world.neighbours(battle.place)
    return [place for place in near if world.flags.get(place) == battle.camp]


def of_battle(view: View, battle: Challenge, camp: str, *, own: bool = True) -> list[Line]:
    """Says what one side stands to win and to lose. With `own`, it speaks to that side's players."""
    won, lost = if_attacker_wins(view, battle, camp), if_attacker_loses(view, battle, camp)
    outcomes = (won, lost) if camp == battle.camp else (lost, won)
    texts = (say("If they win: {what}", what=outcomes[0].label), say("If they lose: {what}", what=outcomes[1].label))
    if own:
        good, bad = _to_you(view, battle, camp, lost.label)
        texts = (say("If you win: {what}", what=good), say("If you lose: {what}", what=bad))
    return [Line(text, line.figure, line.rule) for text, line in zip(texts, outcomes, strict=True)]


def _to_you(view: View, battle: Challenge, camp: str, repulsed: Message) -> tuple[Message, Message]:
    """Words a win and a loss for a camp's own players, in the second person where the act is theirs."""
    place, places = with_site(view, battle.place), exposed(view, battle)
    if camp != battle.camp:
        counter = say("you may take an adjacent hex") if places and not battle.orbital else repulsed
        return counter, say("you lose {place}", place=place)
    if places and battle.orbital:
        repulsed = say("you give up a flag on {planet:place}", planet=planet_of(places[0]))
    return say("you take {place}", place=place), repulsed


def if_attacker_wins(view: View, battle: Challenge, camp: str) -> Line:
    """Says what the attacker's win does to the map, and to that camp's PC."""
    text = say("{place} changes hands", place=with_site(view, battle.place))
    return Line(text, signed(swing(view, camp, {battle.place: battle.camp})), "CER-13")


def if_attacker_loses(view: View, battle: Challenge, camp: str) -> Line:
    places = exposed(view, battle)
    rule = "CER-16" if battle.orbital else "CER-6" if battle.enemy == NEUTRAL else "CER-13"
    if not places:
        return Line(say("no hex changes hands"), rule=rule)
    swings = [swing(view, camp, {place: None if battle.orbital else battle.enemy}) for place in places]
    text = say("the defender may take an adjacent hex")
    if battle.orbital:
        text = say("the attacker gives up a flag on {planet:place}", planet=planet_of(places[0]))
    return Line(text, signed(min(swings), max(swings)) if any(swings) else None, rule)


def on_the_map(view: View, battle: Challenge, winner: str) -> Line:
    outcome = if_attacker_wins if winner == battle.camp else if_attacker_loses
    line = outcome(view, battle, winner)
    return replace(
        line, label=say("On the map: {what}", what=line.label), figure=None if winner == NEUTRAL else line.figure
    )
