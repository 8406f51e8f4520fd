"""Where a flag may go: at set-up (CER-7), and on a later turn (CER-6, CER-10)."""

from collections.abc import Collection, Iterable

from fanion.engine import Refusal, say
from fanion.rulesets.cerberus.state import NEUTRAL, View, World, planet_of

_MOST_TRIES = 5_000


def why_not_empty(world: World, place: str) -> Refusal | None:
    if world.flags.get(place) == NEUTRAL:
        return Refusal(say("Neutral forces hold {place:place}. They must be challenged.", place=place), "CER-6")
    if holder := world.flags.get(place):
        return Refusal(say("{place:place} is already held: {who:seat}.", place=place, who=holder), "CER-9")
    return None


def protected(world: World) -> dict[str, str]:
    """Maps each hex where no early flag may go to what protects it: its own objective, or else a shield."""
    return world.shielded() | {place: place for place in (*world.sites, *world.mysteries)}


def why_protected(world: World, place: str, rule: str) -> Refusal | None:
    objective = protected(world).get(place)
    if objective == place:
        return Refusal(say("No flag may go on an objective yet."), rule)
    if objective:
        return Refusal(say("No flag may go under the shield of {place:place} yet.", place=objective), rule)
    return None


def why_pinned(world: World, place: str) -> Refusal | None:
    if battle := world.pinned().get(place):
        text = say("{place:place} is locked until the battle of {at:place} is played.", place=place, at=battle.place)
        return Refusal(text, "CER-14")
    return None


def barred(view: View, camp: str) -> Collection[str]:
    """Returns the hexes where that camp's manoeuvre may put no flag."""
    world = view.world
    cautious = world.turn == 1 and camp in view.settings.cautious_camps
    return world.flags | protected(world) if cautious else world.flags


def why_barred(view: View, camp: str, place: str) -> Refusal | None:
    if place not in barred(view, camp):
        return None
    return why_not_empty(view.world, place) or why_protected(view.world, place, "CER-10")


def why_no_start(world: World, added: dict[str, str], camp: str, place: str) -> Refusal | None:
    """CER-7: says why a starting flag cannot go there, given the flags on the map and those just `added`."""
    flags = world.flags | added
    if place in added:
        return Refusal(say("Another of these flags is on {place:place}. Tap its tab to move it.", place=place), "CER-7")
    if place in flags and flags[place] != NEUTRAL:
        return Refusal(say("{place:place} is already held: {who:seat}.", place=place, who=flags[place]), "CER-7")
    if refusal := why_not_empty(world, place) or why_protected(world, place, "CER-7"):
        return refusal
    if not _starts(world, [place], flags, camp):
        return Refusal(say("Your flags on {planet:place} must touch one another.", planet=planet_of(place)), "CER-7")
    return None


def starts(world: World, added: dict[str, str], camp: str) -> list[str]:
    return _starts(world, _open_ground(world), world.flags | added, camp)


def complete(world: World, added: dict[str, str], camps: list[str]) -> list[str] | None:
    """Finds a place for one flag of each of these camps in turn, or returns None if they cannot all be placed.

    A search that grows too long gives the benefit of the doubt, and returns the places that it has so far.
    """
    open_ground, tried = _open_ground(world), set[frozenset[tuple[str, str]]]()

    def search(flags: dict[str, str], camps: list[str]) -> list[str] | None:
        if not camps or len(tried) > _MOST_TRIES:
            return []
        key = frozenset(flags.items())
        if key in tried or sum(place not in flags for place in open_ground) < len(camps):
            return None
        tried.add(key)
        free = {place for place in open_ground if place not in flags}
        # Corners first, which keeps what is left in one piece.
        places = _starts(world, open_ground, flags, camps[0])
        places.sort(key=lambda place: len(free.intersection(world.neighbours(place))))
        for place in places:
            if (rest := search(flags | {place: camps[0]}, camps[1:])) is not None:
                return [place, *rest]
        return None

    return search(world.flags | added, camps)


def _open_ground(world: World) -> list[str]:
    closed = protected(world)
    return [place for place in world.places if place not in closed]


def _starts(world: World, open_ground: Iterable[str], flags: dict[str, str], camp: str) -> list[str]:
    """Lists where a starting flag may go: anywhere on a planet that the camp is not on, or else beside its flags."""
    own = [place for place, holder in flags.items() if holder == camp]
    apart = {place for planet in set(map(planet_of, own)) for place in world.planets[planet].places}
    apart -= {near for place in own for near in world.neighbours(place)}
    return [place for place in open_ground if place not in flags and place not in apart]


def prize(world: World, place: str) -> int:
    """Returns how much a hex is wanted. It guides the default choice of a player who stays silent."""
    return world.sites[place].pc if place in world.sites else place in world.mysteries
