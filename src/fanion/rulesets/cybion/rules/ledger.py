"""The alliances' PR (CYB-11), and their score term by term (CYB-26, CYB-27, CYB-29)."""

from fanion.engine import Preview, Refusal, Sum, say
from fanion.engine.parts.ledgers import Terms, sums_for, total_of
from fanion.engine.parts.ranking import ranks_by
from fanion.rulesets.cybion.state import Phase, Turn, View


def gain(turn: Turn, alliance: str, terms: Terms) -> list[Sum]:
    holdings = turn.world.alliances[alliance]
    holdings.pr += total_of(terms)
    return sums_for(alliance, "pr", terms, holdings.pr)


def refuse_overspending(view: View, alliance: str, price: int, rule: str, preview: Preview | None = None) -> None:
    if (short := price - view.world.alliances[alliance].pr) > 0:
        raise Refusal(say("Your alliance is {n} PR short.", n=short), rule, preview=preview)


def zone_points(view: View, alliance: str) -> int:
    """CYB-26: returns what an alliance's zones and whole planets would score now."""
    settings, zones = view.settings, view.world.zones.values()
    whole = sum(all(z.flag == alliance for z in zones if z.planet == n) for n in range(len(settings.planets)))
    return settings.zone_points * sum(zone.flag == alliance for zone in zones) + settings.planet_points * whole


def terms(view: View, alliance: str) -> Terms:
    """Returns the public terms of an alliance's score. Missions and capsules count once they are revealed."""
    awards = view.world.alliances[alliance].awards
    return _earned(view, alliance) + ([("term.awards", awards)] if awards else [])


def _earned(view: View, alliance: str) -> Terms:
    world, settings, holdings = view.world, view.settings, view.world.alliances[alliance]
    if world.day < 2:
        return [("term.zones", holdings.zone_points[0] if holdings.zone_points else zone_points(view, alliance))]
    today = holdings.zone_points[1] if world.phase in (Phase.FINALE, Phase.ENDED) else zone_points(view, alliance)
    found = [
        ("term.day_one", holdings.zone_points[0]),
        ("term.zones", today),
        ("term.stock", holdings.pr // settings.pr_per_point),
        ("term.depots", sum(depot.ps for depot in world.depots(alliance).values() if depot.operational)),
    ]
    if world.missions is not None:
        fulfilled = sum(mission.fulfilled and mission.alliance == alliance for mission in world.missions.values())
        found.append(("term.missions", settings.mission_points * fulfilled))
    if holdings.valid is not None:
        found.append(("term.capsules", settings.capsule_points * holdings.valid))
    return found


def score(view: View, alliance: str) -> int:
    return total_of(terms(view, alliance))


def ranks(view: View) -> dict[str, int]:
    """Returns each alliance's rank, the best first. A tie is shared."""
    found = ranks_by({alliance: score(view, alliance) for alliance in view.teams})
    return dict(sorted(found.items(), key=lambda item: item[1]))


def balances(view: View) -> dict[tuple[str, str], int]:
    """Returns the balance of each account. The rest of a score follows from the map, and has no ledger."""
    return {
        (alliance, account): figure
        for alliance, holdings in view.world.alliances.items()
        for account, figure in (("pr", holdings.pr), ("banked", sum(holdings.zone_points)), ("awards", holdings.awards))
    }
