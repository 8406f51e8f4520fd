"""The capsules (CYB-6). Each is with exactly one holder, and `move` is the only way in which that changes."""

from collections.abc import Iterable

from fanion.engine import REFEREES, Message, Option, SeatId, say, team_only
from fanion.engine.parts.names import named
from fanion.rulesets.cybion.state import Turn, View

POOL = "pool"
_KEYS = 10**6


def army(seat: SeatId) -> str:
    return f"army:{seat}"


def depot(place: str) -> str:
    return f"depot:{place}"


def ground(place: str) -> str:
    return f"ground:{place}"


def at_stake(place: str) -> str:
    return f"battle:{place}"


def holder_name(holder: str) -> Message:
    kind, _, name = holder.partition(":")
    names = {
        "army": named(name),
        "depot": say("COS on {place:place}", place=name),
        "ground": say("Lying on {place:place}", place=name),
        "battle": say("At stake on {place:place}", place=name),
    }
    return names.get(kind, say("The pool"))


def count(view: View, holder: str) -> int:
    return view.world.capsules.get(holder, 0)


def held(view: View, holder: str) -> list[int]:
    """Returns the numbers of a holder's capsules, or none if this viewer does not know them."""
    drawers = [view.drawers[REFEREES]] if REFEREES in view.drawers else view.drawers.values()
    return next((list(drawer.capsules[holder]) for drawer in drawers if holder in drawer.capsules), [])


def validity(view: View, number: int) -> bool | None:
    return next((drawer.valid[number] for drawer in view.drawers.values() if number in drawer.valid), None)


def known_to(turn: Turn, alliance: str, number: int) -> bool | None:
    """Tells whether a capsule is valid as far as an alliance knows, since its default choices must use no more."""
    return turn.drawers[team_only(alliance)].valid.get(number)


def state_of(valid: bool | None) -> Message:
    return say("unknown") if valid is None else say("valid") if valid else say("wrecked")


def options(view: View, numbers: Iterable[int]) -> list[Option]:
    return [Option(str(n), say("No. {n}", n=n), note=state_of(validity(view, n))) for n in sorted(numbers)]


def shuffled(turn: Turn, purpose: str, numbers: list[int]) -> list[int]:
    keys = turn.roll_many(purpose, len(numbers), sides=_KEYS, audience=REFEREES)
    turn.tell("capsules.shuffled", "CYB-6", audience=REFEREES, n=len(numbers))
    return [number for _, number in sorted(zip(keys, numbers, strict=True))]


def draw(turn: Turn) -> None:
    """Draws which capsules are valid, and shuffles the pool, whose plain order would give away who holds which."""
    settings, referees = turn.settings, turn.drawers[REFEREES]
    numbers = list(range(1, settings.capsules + 1))
    valid = set(shuffled(turn, "capsules/valid", numbers)[: settings.valid_capsules])
    referees.valid = {number: number in valid for number in numbers}
    referees.capsules = {POOL: shuffled(turn, "capsules/pool", numbers)}
    turn.world.capsules = {POOL: len(numbers)}


def move(turn: Turn, numbers: Iterable[int], source: str, target: str, topic: str | None = None) -> None:
    places, numbers = turn.drawers[REFEREES].capsules, list(numbers)
    if not numbers or source == target:
        return
    for number in numbers:
        places[source].remove(number)
    joined = [*places.get(target, []), *numbers]
    places[target] = joined if target == POOL else sorted(joined)
    for holder in (source, target):
        turn.world.capsules[holder] = len(places[holder])
        if not places[holder]:
            del places[holder], turn.world.capsules[holder]
        show(turn, holder)
    if target.startswith("army:") and not turn.public.drafting:
        _tell_the_finder(turn, SeatId(target.removeprefix("army:")), numbers, topic)


def move_all(turn: Turn, source: str, target: str, topic: str | None = None) -> int:
    numbers = held(turn, source)
    move(turn, numbers, source, target, topic)
    return len(numbers)


def show(turn: Turn, holder: str) -> None:
    """Updates the alliances' drawers for one holder.

    An alliance knows for ever whether a capsule that it held is valid.
    """
    numbers, theirs = held(turn, holder), owner(turn, holder)
    for alliance in turn.teams:
        drawer = turn.drawers[team_only(alliance)]
        if drawer.capsules.pop(holder, None) or alliance == theirs:
            turn.reveal(REFEREES, to=team_only(alliance))
        if alliance == theirs and numbers:
            drawer.capsules[holder] = numbers
            drawer.valid |= {number: turn.drawers[REFEREES].valid[number] for number in numbers}


def learn_afresh(turn: Turn) -> None:
    """Resets each alliance's knowledge after a draft from paper, to only the capsules that it ends up holding."""
    for alliance in turn.teams:
        turn.drawers[team_only(alliance)].valid = {}
    for holder, numbers in sorted(turn.drawers[REFEREES].capsules.items()):
        show(turn, holder)
        if holder.startswith("army:"):
            _tell_the_finder(turn, SeatId(holder.removeprefix("army:")), numbers, None)


def owner(view: View, holder: str) -> str | None:
    kind, _, name = holder.partition(":")
    if kind == "depot" and (found := view.world.zones[name].depot):
        return found.owner
    return view.team_of(SeatId(name)) if kind == "army" else None


def _tell_the_finder(turn: Turn, seat: SeatId, numbers: list[int], topic: str | None) -> None:
    for key, valid in (("capsules.valid", True), ("capsules.wrecked", False)):
        if found := sorted(number for number in numbers if turn.drawers[REFEREES].valid[number] is valid):
            for audience in (turn.allies_of(seat), REFEREES):
                turn.tell(key, "CYB-6", audience=audience, topic=topic, who=seat, numbers=found)
