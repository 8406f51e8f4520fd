"""CYB-30: flags and depots, by hand. A table where a battle is under way is left alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from fanion.engine import (
    Answer,
    Choice,
    Field,
    Flag,
    Line,
    Message,
    Number,
    Option,
    Place,
    Preview,
    Refusal,
    Ruling,
    SeatId,
    say,
)
from fanion.engine.forms.fields import holder_option
from fanion.engine.parts.names import named, named_place_options, place_name
from fanion.engine.parts.rulings import change, unchanged
from fanion.rulesets.cybion.organiser import powers
from fanion.rulesets.cybion.rules import depots
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import Depot, Turn, View
from fanion.rulesets.cybion.text.terms import in_capsules

NONE = "none"
_ALL_BUSY = Refusal(say("Every table has a battle under way."), "CYB-30")


def why_locked(view: View, place: str) -> Refusal | None:
    if place in view.world.zones and view.world.zones[place].battle:
        return Refusal(say("A battle is under way on {place:place}. Settle or end it first.", place=place), "CYB-30")
    return None


def unlocked(view: View) -> list[str]:
    return [place for place, zone in view.world.zones.items() if not zone.battle]


def _flag(alliance: str | None) -> Message:
    return named(alliance) if alliance else say("No flag")


@dataclass(kw_only=True)
class SetFlags(Ruling):
    rule: ClassVar = "CYB-30"
    on_map: ClassVar = True
    id: str = "ruling/flags"

    def title(self, view: View) -> Message:
        return say("Set the flags")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Pick a flag, and then tap each table that flies it."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        holders = [*map(holder_option, view.teams), Option(NONE, say("No flag"))]
        yield Choice("flag", say("Flag"), [each for each in holders if self._others(view, each.value)])
        options = named_place_options(self._others(view, answer["flag"]))
        for n in range(1, len(options) + 1):
            name, why_not = f"zone{n}", partial(self._why_not, view)
            yield Place(name, say("Table"), options, why_not, optional=n > 1)
            if not answer[name]:
                return

    def check(self, view: View, flag: str, **zones: str | None) -> Preview:
        places, new = self._picked(zones), None if flag == NONE else flag
        flags = {place: view.world.zones[place].flag for place in places}
        lines = [Line(place_name(p), change(named(old), _flag(new)) if old else _flag(new)) for p, old in flags.items()]
        if held := [p for p in places if any(view.team_of(seat) != new for seat in view.world.at(p))]:
            text = say("{places:place}: an army alone there raises its own flag when a round ends.", places=held)
            lines.append(Line(text, rule="CYB-5", warning=True))
        return Preview(lines=lines, confirm=say("Set the flags"), marks=tuple(places))

    def resolve(self, turn: Turn, flag: str, **zones: str | None) -> None:
        places = self._picked(zones)
        for place in places:
            turn.world.zones[place].flag = None if flag == NONE else flag
        turn.tell("ruled.no_flag" if flag == NONE else "ruled.flags", self.rule, who=flag, places=places)
        depots.refresh_all(turn)

    def _others(self, view: View, flag: str | None) -> list[str]:
        return [place for place in unlocked(view) if (view.world.zones[place].flag or NONE) != flag]

    def _why_not(self, view: View, place: str) -> Refusal | None:
        if place not in view.world.zones:
            return None
        return why_locked(view, place) or Refusal(say("That would change nothing on {place:place}.", place=place))

    def _picked(self, zones: dict[str, str | None]) -> list[str]:
        return [place for place in dict.fromkeys(zones.values()) if place]


@dataclass(kw_only=True)
class SetDepot(Ruling):
    rule: ClassVar = "CYB-30"
    on_map: ClassVar = True
    id: str = "ruling/depot"

    def title(self, view: View) -> Message:
        return say("Set or remove a COS")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Tap its table. Nobody pays for it, and nobody is refunded."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options, whole = named_place_options(unlocked(view)), view.settings.depot_ps
        yield Place("zone", say("Table"), options, partial(why_locked, view), nowhere=_ALL_BUSY)
        zone = view.world.zones.get(answer["zone"])
        depot = zone.depot if zone else None
        owners = [*map(holder_option, view.teams), *([Option(NONE, say("No COS"))] if depot else [])]
        likely = depot.owner if depot else zone.flag if zone else None
        yield Choice("owner", say("Its colours"), owners, initial=likely, shown=zone is not None)
        stands = zone is not None and answer["owner"] != NONE
        yield Number("ps", say("Structure"), 0, whole, initial=depot.ps if depot else whole, step=5, shown=stands)
        exposed = stands and self._raider(view, answer["zone"], answer["owner"]) is not None
        yield Flag("raid", say("The enemy there may raid it now"), initial=bool(zone and zone.raidable), shown=exposed)

    def check(self, view: View, zone: str, owner: str, ps: int, raid: bool) -> Preview:
        old, stored = view.world.zones[zone].depot, holders.count(view, holders.depot(zone))
        if owner == NONE:
            lines = [Line(say("The COS is removed."))]
            if stored:
                lines.append(Line(say("Left lying on the zone"), in_capsules(stored), warning=True))
            return Preview(place_name(zone), lines, confirm=say("Remove the COS"), marks=(zone,))
        if not (lines := list(self._changes(view, zone, owner, ps, raid))):
            raise unchanged()
        kept = old is not None and old.owner == owner and old.operational
        if not depots.sound(view, zone, owner, ps, view.world.at(zone)) or (not kept and depots.full(view, owner)):
            lines.append(Line(say("It will not be operational."), rule="CYB-15", warning=True))
        return Preview(place_name(zone), lines, confirm=say("Set the COS"), marks=(zone,))

    def resolve(self, turn: Turn, zone: str, owner: str, ps: int, raid: bool) -> None:
        site, holdings = turn.world.zones[zone], turn.world.alliances.get(owner)
        site.raidable = raid and self._raider(turn, zone, owner) is not None
        if holdings is None:
            dropped = holders.move_all(turn, holders.depot(zone), holders.ground(zone))
            site.depot = None
            turn.tell("ruled.no_depot", self.rule, place=zone)
            if dropped:
                turn.tell("capsules.dropped", self.rule, place=zone, n=dropped)
        else:
            old = site.depot
            holdings.built = min(holdings.built + (0 if old else 1), turn.settings.most_built)
            still_operational = old is not None and old.owner == owner and old.operational
            site.depot = Depot(owner, ps, still_operational)
            holders.show(turn, holders.depot(zone))
            turn.tell("ruled.depot", self.rule, who=owner, place=zone, ps=ps)
        if site.raidable:
            turn.tell("ruled.raid", self.rule, who=site.settled, place=zone)
        depots.refresh_all(turn)

    def _changes(self, view: View, place: str, owner: str, ps: int, raid: bool) -> Iterator[Line]:
        zone, built = view.world.zones[place], view.world.alliances[owner].built
        if not (old := zone.depot):
            yield Line(say("A new COS: {who:seat}", who=owner), say("{n} PS", n=ps))
            yield Line(say("COS built so far"), change(built, min(built + 1, view.settings.most_built)), "CYB-14")
        if old and old.owner != owner:
            yield Line(say("Its colours"), change(named(old.owner), named(owner)))
            if holders.count(view, holders.depot(place)):
                text = say("{who:seat} will know which of its capsules are valid.", who=owner)
                yield Line(text, rule="CYB-6", warning=True)
        if old and old.ps != ps:
            yield Line(say("Structure"), say("{a} → {b} PS", a=old.ps, b=ps))
        if (raider := self._raider(view, place, owner)) and raid != zone.raidable:
            text = say("{who:seat} may raid it now.", who=raider) if raid else say("It cannot be raided this round.")
            yield Line(text, rule="CYB-24")

    def _raider(self, view: View, place: str, owner: str | None) -> SeatId | None:
        settled = view.world.zones[place].settled
        return SeatId(settled) if settled and owner not in (None, NONE, settled) else None


@dataclass(kw_only=True)
class CopyFigures(Ruling, powers.LowerFigures):
    """Offers the referees' form for lowering a zone's figures in a draft from paper."""

    id: str = "ruling/figures"
