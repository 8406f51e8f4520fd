"""What a logistics basket costs, and the armies that it leaves. The preview and the resolution both read it."""

from dataclasses import dataclass

from fanion.boards.squares import distance
from fanion.engine import Answer, Line, Message, Refusal, SeatId, say, verbatim
from fanion.rulesets.amjh.rules import armies
from fanion.rulesets.amjh.rules.battles import damage
from fanion.rulesets.amjh.state import Army, Marker, View
from fanion.rulesets.amjh.text.terms import in_pr, whose_army


@dataclass(frozen=True, slots=True)
class Item:
    term: str
    label: Message
    price: int
    rule: str

    @property
    def line(self) -> Line:
        return Line(self.label, in_pr(self.price), self.rule)


def within_sight(view: View, seat: SeatId) -> list[Marker]:
    """AMJ-19: lists the enemy armies that are in or beside a sector where that player has an army."""
    own = view.world.positions(seat).values()
    return [
        marker
        for marker in view.world.markers.values()
        if marker.place and not view.allied(seat, marker.owner) and any(distance(marker.place, at) <= 1 for at in own)
    ]


def base_item(view: View, seat: SeatId, place: str) -> Item:
    holder = view.world.bases.get(place)
    if holder and not view.allied(seat, holder):
        label = say("Capture {who:seat}’s base at {place}", who=holder, place=place)
        return Item("term.bases", label, view.settings.capture_price, "AMJ-20")
    return Item("term.bases", say("Build a base at {place}", place=place), view.settings.base_price, "AMJ-20")


def why_no_base(view: View, seat: SeatId, place: str) -> Refusal | None:
    if (holder := view.world.bases.get(place)) and view.allied(seat, holder):
        return Refusal(say("{who:seat} already has a base there.", who=holder), "AMJ-20")
    if any(not view.allied(seat, marker.owner) for marker in view.world.markers_at(place)):
        return Refusal(say("An enemy army is in this sector."), "AMJ-20")
    return None


class Basket:
    """Works out an answer's priced items, and the armies that it leaves, on copies of the player's own."""

    def __init__(self, view: View, seat: SeatId, answer: Answer) -> None:
        self._settings, self._prefix = view.settings, f"{seat}-t{view.world.turn}"
        self.armies: dict[int, Army] = armies.copies(view, seat)
        self.items: list[Item] = []
        for number, army in self.armies.items():
            self._repair(number, army, answer["repairs"], answer["damage"])
            self._reinforce(number, army, answer["unlisted"].get(f"army{number}") or 0)
        self._equip(answer["equipment"])
        self._recruit(answer["models"])
        self._form_groups(answer["groups"])
        if moves := answer["moves"]:
            label = say("{n:# more movement point|# more movement points} next turn", n=moves)
            self.items.append(Item("term.movement", label, moves * self._settings.movement_price, "AMJ-19"))
        for target in answer["intelligence"]:
            label = say("Learn the TV of {army}", army=whose_army(view.world.markers[target]))
            self.items.append(Item("term.intelligence", label, self._settings.intelligence_price, "AMJ-19"))
        self.items += [base_item(view, seat, place) for place in answer["bases"]]

    @property
    def terms(self) -> list[tuple[str, int]]:
        kinds = dict.fromkeys(item.term for item in self.items)
        return [(kind, sum(item.price for item in self.items if item.term == kind)) for kind in kinds]

    def _repair(self, number: int, army: Army, repairs: str, tracks: Answer) -> None:
        for group in army.groups:
            for model in group.models:
                left = 0 if repairs == "all" else int(tracks.get(model.id, model.damage))
                if left < model.damage:
                    label = (
                        say("Repair {name}", name=model.name) if model.alive else say("Replace {name}", name=model.name)
                    )
                    self.items.append(
                        Item("term.repairs", label, damage.repair_price(self._settings, model, left), "AMJ-17")
                    )
                    model.damage = left
            if all(model.alive for model in group.models):
                for model in group.models:
                    model.survivor = False
        if repairs == "all":
            self._reinforce(number, army, army.unlisted_lost)

    def _reinforce(self, number: int, army: Army, tv: int) -> None:
        if tv:
            army.unlisted, army.unlisted_lost = army.unlisted + tv, max(0, army.unlisted_lost - tv)
            self._buy(say("Reinforce army {n}", n=number), tv)

    def _equip(self, rows: list[Answer]) -> None:
        models = {model.id: model for army in self.armies.values() for model in army.models}
        for row in rows:
            model = models[row["model"]]
            model.tv += row["tv"]
            model.equipment.append(row["what"])
            self._buy(say("{what} for {name}", what=row["what"], name=model.name), row["tv"])

    def _recruit(self, rows: list[Answer]) -> None:
        groups = {group.id: group for army in self.armies.values() for group in army.groups}
        for n, row in enumerate(rows, 1):
            for model in armies.new_models(self._settings, f"{self._prefix}r{n}", [row]):
                groups[row["group"]].models.append(model)
                self._buy(verbatim(model.name), model.tv)

    def _form_groups(self, rows: list[Answer]) -> None:
        for row, group in zip(rows, armies.new_groups(self._settings, self._prefix, rows), strict=True):
            self.armies[int(row["army"])].groups.append(group)
            self._buy(verbatim(group.name), sum(model.tv for model in group.models))

    def _buy(self, what: Message, tv: int) -> None:
        label = say("{what}, {n} TV", what=what, n=tv)
        self.items.append(Item("term.purchases", label, damage.price_of_tv(self._settings, tv), "AMJ-18"))
