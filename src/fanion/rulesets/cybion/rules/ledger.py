"""The alliances' PR (CYB-11), and their score term by term (CYB-26, CYB-27, CYB-29)."""

from fanion.engine import Preview, Refusal, Sum, say
from fanion.rulesets.cybion.state import Phase, Turn, View

Terms = list[tuple[str, int]]


def gain(turn: Turn, alliance: str, terms: Terms) -> list[Sum]:
    books, shown = turn.world.alliances[alliance], [(term, amount) for term, amount in terms if amount]
    books.pr += sum(amount for _, amount in shown)
    return [Sum(alliance, "pr", shown, books.pr)] if shown else []


def refuse_overspending(view: View, alliance: str, price: int, rule: str, preview: Preview | None = None) -> None:
    if (short := price - view.world.alliances[alliance].pr) > 0:
        raise Refusal(say("Your alliance is {n} PR short.", n=short), rule, preview=preview)


def zone_points(view: View, alliance: str) -> int:
    """CYB-26."""
    settings, zones = view.settings, view.world.zones.values()
    whole = sum(all(z.flag == alliance for z in zones if z.planet == n) for n in range(len(settings.planets)))
    return settings.zone_points * sum(zone.flag == alliance for zone in zones) + settings.planet_points * whole


def terms(view: View, alliance: str) -> Terms:
    """As far as it is public: missions and capsules count once they are revealed."""
    awards = view.world.alliances[alliance].awards
    return _earned(view, alliance) + [("term.awards", awards)] * bool(awards)


def _earned(view: View, alliance: str) -> Terms:
    world, settings, books = view.world, view.settings, view.world.alliances[alliance]
    if world.day < 2:
        return [("term.zones", books.zone_points[0] if books.zone_points else zone_points(view, alliance))]
    today = books.zone_points[1] if world.phase in (Phase.FINALE, Phase.ENDED) else zone_points(view, alliance)
    found = [
        ("term.day_one", books.zone_points[0]),
        ("term.zones", today),
        ("term.stock", books.pr // settings.pr_per_point),
        ("term.depots", sum(depot.ps for depot in world.depots(alliance).values() if depot.operational)),
    ]
    if world.missions is not None:
        fulfilled = sum(mission.fulfilled and mission.alliance == alliance for mission in world.missions.values())
        found.append(("term.missions", settings.mission_points * fulfilled))
    if books.valid is not None:
        found.append(("term.capsules", settings.capsule_points * books.valid))
    return found


def score(view: View, alliance: str) -> int:
    return sum(amount for _, amount in terms(view, alliance))


def ranks(view: View) -> dict[str, int]:
    """The best first. A tie is shared."""
    scores = {alliance: score(view, alliance) for alliance in view.teams}
    return {
        a: 1 + sum(other > scores[a] for other in scores.values()) for a in sorted(scores, key=lambda a: -scores[a])
    }


def balances(view: View) -> dict[tuple[str, str], int]:
    """The rest of a score follows from the map, and is no account."""
    return {
        (alliance, account): figure
        for alliance, books in view.world.alliances.items()
        for account, figure in (("pr", books.pr), ("banked", sum(books.zone_points)), ("awards", books.awards))
    }
