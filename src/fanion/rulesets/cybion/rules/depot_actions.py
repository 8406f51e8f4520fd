"""What an alliance alone on a zone may do there: build (CYB-14), take over (CYB-22), repair (CYB-23), raid (CYB-24).

The chance comes with the end of a round or battle, and lasts until its armies leave or an enemy comes.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import (
    Answer,
    Call,
    Decision,
    Field,
    Line,
    Message,
    Number,
    Place,
    Preview,
    Refusal,
    SeatId,
    Total,
    say,
    verbatim,
)
from fanion.engine.parts.names import named_place_options, place_name
from fanion.rulesets.cybion.rules import depots, ledger
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import Depot, Phase, Turn, View, concerns
from fanion.rulesets.cybion.text.terms import PR, in_capsules


def sites(view: View, alliance: str) -> list[str]:
    world, settings, holdings = view.world, view.settings, view.world.alliances[alliance]
    in_season = world.phase is Phase.BUILDING or (world.phase is Phase.PLAY and world.day == 2 and not world.frozen)
    if not in_season or holdings.pr < settings.depot_price or holdings.built >= settings.most_built:
        return []
    held = (place for place, zone in world.zones.items() if zone.settled == alliance)
    return [place for place in held if not _why_no_site(view, alliance, place)]


def obliged(view: View) -> list[str]:
    """Lists the alliances that must build at the end of day 1: those that have no depot yet, and can build one."""
    building = view.world.phase is Phase.BUILDING
    return [a for a, holdings in view.world.alliances.items() if building and not holdings.built and sites(view, a)]


def decisions(view: View) -> Iterator[Decision]:
    if view.world.phase in (Phase.PLAY, Phase.BUILDING, Phase.REPAIRS):
        yield from _at_depots(view)
        yield from _building(view)


def _at_depots(view: View) -> Iterator[Decision]:
    world, settings = view.world, view.settings
    for place, zone in world.zones.items():
        if not (depot := zone.depot) or not (alliance := zone.settled) or not concerns(view, alliance):
            continue
        captain, pr = view.leader(alliance), world.alliances[alliance].pr
        shared: dict[str, Any] = {"alliance": alliance, "zone": place, "depot": depot, "place": place}
        if zone.raidable and (depot.ps or holders.count(view, holders.depot(place))):
            raider = world.at(place)[0]
            yield Raid(
                id=f"raid/{place}",
                actors=tuple(dict.fromkeys([raider, captain])),
                call=Call.SHOULD,
                raider=raider,
                **shared,
            )
        if depot.owner == alliance and depot.ps < settings.depot_ps and pr >= settings.pr_per_ps:
            call = Call.SHOULD if world.phase is Phase.REPAIRS else Call.INVITED
            yield Repair(id=f"repair/{place}/{depot.ps}", actors=(captain,), call=call, **shared)
        if depot.owner != alliance and settings.may_be_taken(depot.ps) and zone.flag == alliance:
            yield TakeOver(id=f"take-over/{place}/{depot.ps}", actors=(captain,), call=Call.INVITED, **shared)


def _building(view: View) -> Iterator[Decision]:
    world, must = view.world, obliged(view)
    for alliance, holdings in world.alliances.items():
        if concerns(view, alliance) and sites(view, alliance):
            call, due = (Call.MUST, world.round.due) if alliance in must else (Call.INVITED, None)
            yield Build(
                id=f"build/{alliance}/{holdings.built + 1}",
                actors=(view.leader(alliance),),
                call=call,
                due=due,
                alliance=alliance,
            )


def _why_no_site(view: View, alliance: str, place: str) -> Refusal | None:
    zone = view.world.zones.get(place)
    if not zone or zone.settled != alliance:
        return Refusal(
            say("It takes one of your armies there, and no enemy, at the end of a round or battle."), "CYB-14"
        )
    if zone.depot:
        return Refusal(say("A zone holds one COS."), "CYB-14")
    return depots.why_no_more(view, alliance, place, view.settings.depot_ps)


def _bill(
    view: View, alliance: str, price: int, title: Message, lines: list[Line], confirm: Message, rule: str
) -> Preview:
    """Returns a priced preview, or refuses it. Its quote omits the stock, so that an ally's report does not void it."""
    preview = Preview(title, lines, Total(price, view.world.alliances[alliance].pr, PR), confirm=confirm)
    ledger.refuse_overspending(view, alliance, price, rule, preview)
    return preview


@dataclass(kw_only=True)
class Build(Decision):
    rule: ClassVar = "CYB-14"
    on_map: ClassVar = True
    alliance: str

    def title(self, view: View) -> Message:
        return say("Build a COS")

    def verb(self, view: View) -> Message:
        return say("Choose a table")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Only the capsules in an operational COS score."), rule="CYB-29")]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = named_place_options(sites(view, self.alliance))
        only = options[0].value if len(options) == 1 else None
        yield Place("zone", say("Site"), options, lambda place: _why_no_site(view, self.alliance, place), initial=only)

    def check(self, view: View, zone: str) -> Preview:
        idle = Line(say("It will not be operational until the zone flies your flag."), rule="CYB-15", warning=True)
        lines = [] if view.world.zones[zone].flag == self.alliance else [idle]
        title = say("A COS of {n} PS on {place:place}", n=view.settings.depot_ps, place=zone)
        return _bill(view, self.alliance, view.settings.depot_price, title, lines, say("Build it"), self.rule)

    def resolve(self, turn: Turn, zone: str) -> None:
        turn.world.zones[zone].depot = Depot(self.alliance, turn.settings.depot_ps)
        turn.world.alliances[self.alliance].built += 1
        sums = ledger.gain(turn, self.alliance, [("term.building", -turn.settings.depot_price)])
        turn.tell("depot.built", self.rule, sums=sums, who=self.alliance, place=zone)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", self.rule, who=list(self.actors))
        places = sites(turn, self.alliance)
        flagged = [place for place in places if turn.world.zones[place].flag == self.alliance]
        self.resolve(turn, (flagged or places)[0])


@dataclass(kw_only=True)
class _AtDepot(Decision):
    on_map: ClassVar = True
    alliance: str
    zone: str
    depot: Depot

    def _ps(self, after: int) -> Line:
        return Line(say("Structure"), say("{a} → {b} PS", a=self.depot.ps, b=after), self.rule)


@dataclass(kw_only=True)
class Repair(_AtDepot):
    rule: ClassVar = "CYB-23"

    def title(self, view: View) -> Message:
        return say("Repair the COS on {place:place}", place=self.zone)

    def verb(self, view: View) -> Message:
        return say("Repair")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        missing, price = view.settings.depot_ps - self.depot.ps, view.settings.pr_per_ps
        affordable = min(missing, view.world.alliances[self.alliance].pr // price) if price else missing
        yield Number("ps", say("PS to restore"), 1, missing, initial=affordable, step=5)

    def check(self, view: View, ps: int) -> Preview:
        after, needed = self.depot.ps + ps, view.settings.working_ps
        if refusal := depots.why_no_more(view, self.alliance, self.zone, after):
            raise refusal
        lines = [self._ps(after)]
        if after < needed:
            lines.append(Line(say("It needs {n} PS to be operational.", n=needed), rule="CYB-15", warning=True))
        price = ps * view.settings.pr_per_ps
        return _bill(view, self.alliance, price, place_name(self.zone), lines, say("Repair"), self.rule)

    def resolve(self, turn: Turn, ps: int) -> None:
        self.depot.ps += ps
        sums = ledger.gain(turn, self.alliance, [("term.repairs", -ps * turn.settings.pr_per_ps)])
        turn.tell("depot.repaired", self.rule, sums=sums, who=self.alliance, place=self.zone, ps=self.depot.ps)


@dataclass(kw_only=True)
class TakeOver(_AtDepot):
    rule: ClassVar = "CYB-22"

    def title(self, view: View) -> Message:
        return say("Take over the COS on {place:place}", place=self.zone)

    def check(self, view: View) -> Preview:
        whole = view.settings.depot_ps
        if refusal := depots.why_no_more(view, self.alliance, self.zone, whole):
            raise refusal
        lines = [
            self._ps(whole),
            Line(say("With it come"), in_capsules(holders.count(view, holders.depot(self.zone)))),
        ]
        return _bill(
            view, self.alliance, self._price(view), place_name(self.zone), lines, say("Take it over"), self.rule
        )

    def resolve(self, turn: Turn) -> None:
        sums = ledger.gain(turn, self.alliance, [("term.repairs", -self._price(turn))])
        turn.tell("depot.taken", self.rule, sums=sums, who=self.alliance, other=self.depot.owner, place=self.zone)
        self.depot.owner, self.depot.ps = self.alliance, turn.settings.depot_ps
        turn.world.zones[self.zone].raidable = False
        holders.show(turn, holders.depot(self.zone))

    def _price(self, view: View) -> int:
        return (view.settings.depot_ps - self.depot.ps) * view.settings.pr_per_ps


@dataclass(kw_only=True)
class Raid(_AtDepot):
    rule: ClassVar = "CYB-24"
    raider: SeatId

    def title(self, view: View) -> Message:
        return say("Raid the COS on {place:place}", place=self.zone)

    def verb(self, view: View) -> Message:
        return say("Raid it")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        most = min(view.settings.raid_capsules, holders.count(view, holders.depot(self.zone)))
        yield Number("capsules", say("Capsules to take"), 0, most, initial=most, shown=most > 0)
        most = min(view.settings.raid_damage, self.depot.ps)
        yield Number("damage", say("PS of damage"), 0, most, initial=most, step=5, shown=most > 0)

    def check(self, view: View, capsules: int, damage: int) -> Preview:
        after = self.depot.ps - damage
        lines = [Line(say("Capsules, drawn at random"), verbatim(capsules)), self._ps(after)]
        if view.settings.may_be_taken(after):
            price = (view.settings.depot_ps - after) * view.settings.pr_per_ps
            lines.append(Line(say("You could then take it over for {n} PR.", n=price), rule="CYB-22"))
        return Preview(lines=lines, confirm=say("Raid it"))

    def resolve(self, turn: Turn, damage: int, **taken: int) -> None:
        world, source, count = turn.world, holders.depot(self.zone), taken["capsules"]
        world.zones[self.zone].raidable = False
        self.depot.ps -= damage
        turn.tell("depot.raided", self.rule, who=self.raider, place=self.zone, n=count, damage=damage, ps=self.depot.ps)
        if count:
            purpose = f"d{world.day}/r{world.round.number}/raid/{self.zone}/{holders.count(turn, source)}"
            drawn = holders.shuffled(turn, purpose, holders.held(turn, source))[:count]
            holders.move(turn, drawn, source, holders.army(self.raider))
