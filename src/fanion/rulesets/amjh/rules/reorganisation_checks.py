"""What a reorganisation leaves of a player's armies, or why it is not legal (AMJ-21 to AMJ-23)."""

from fanion.engine import Answer, Refusal, SeatId, say
from fanion.rulesets.amjh.rules import armies
from fanion.rulesets.amjh.rules.battles import damage
from fanion.rulesets.amjh.settings import Settings
from fanion.rulesets.amjh.state import Army, CombatGroup, Model, View
from fanion.rulesets.amjh.text.terms import army_name

NONE, ELIMINATED = "none", "eliminated"


def spare_number(view: View, seat: SeatId) -> int | None:
    """Returns the number that a new army would take, or None if the player cannot form one."""
    own = armies.of(view, seat)
    free = [number for number in range(1, view.settings.most_armies + 1) if number not in own]
    return free[0] if free and view.world.mobile(seat) else None


def new_group_bin(number: int) -> str:
    return f"new{number}"


def pair(value: str) -> tuple[int, int]:
    """Reads an option's value, such as "2-1", as the army that gives and the army that takes."""
    source, target = map(int, value.split("-"))
    return source, target


def refund(settings: Settings, model: Model) -> int:
    """AMJ-22: returns the PR that eliminating a model gives back."""
    return min(settings.elimination_pr, damage.price_of_tv(settings, model.tv)) if model.alive else 0


def dissolves(view: View, army: Army) -> bool:
    """AMJ-23: tells whether an army is small enough to be dissolved into another, wherever that one is."""
    return army.tv < view.settings.dissolve_under


def why_not_join(view: View, seat: SeatId, source: int, target: int) -> Refusal | None:
    places = view.world.positions(seat)
    if target not in places and source in places:
        return Refusal(say("{army} is off the map.", army=army_name(target)), "AMJ-23")
    if dissolves(view, armies.free(view, seat)[source]):
        return None
    if places.get(source) != places.get(target):
        text = say("They are in different sectors, and it has {n} TV or more.", n=view.settings.dissolve_under)
        return Refusal(text, "AMJ-23")
    return _stay_apart() if seat in view.world.round.merged else None


def _stay_apart() -> Refusal:
    return Refusal(say("Armies that fought as one must end the turn as two."), "AMJ-9")


class Regrouping:
    """Applies a reorganisation to copies of a player's armies, or raises a `Refusal`.

    Each model is taken from one place and put in another, so that none is lost or doubled.
    """

    def __init__(self, view: View, seat: SeatId, answer: Answer) -> None:
        self._view, self._seat = view, seat
        self.armies: dict[int, Army] = armies.copies(view, seat)
        self.places = view.world.positions(seat)
        self.eliminated: list[Model] = []
        if answer["join"] != NONE:
            self._join(*pair(answer["join"]))
        else:
            if spare := spare_number(view, seat):
                self.armies[spare] = Army(int(answer["pl"]))
            self._move_groups(answer["groups"])
            if answer["unlisted"] != NONE:
                self._move_unlisted(*pair(answer["unlisted"]), answer["tv"])
        self._move_models(answer["models"], answer["names"])
        self._tidy(joined=answer["join"] != NONE)

    def _join(self, source: int, target: int) -> None:
        gone, army = self.armies.pop(source), self.armies[target]
        army.groups += gone.groups
        army.unlisted += gone.unlisted
        army.unlisted_lost += gone.unlisted_lost
        army.unspent += gone.unspent

    def _cross(self, source: int, target: int) -> None:
        """AMJ-21: refuses a transfer between two sectors. A new army stands where its first models came from."""
        if source == target:
            return
        if target == spare_number(self._view, self._seat) and source in self.places:
            self.places.setdefault(target, self.places[source])
        if source not in self.places or self.places[source] != self.places.get(target):
            text = say(
                "{first} and {second} are not in the same sector.", first=army_name(source), second=army_name(target)
            )
            raise Refusal(text, "AMJ-21")

    def _move_groups(self, bins: dict[str, str]) -> None:
        for number, group in [(number, group) for number, army in self.armies.items() for group in army.groups]:
            if (target := int(bins[group.id])) != number:
                self._cross(number, target)
                self.armies[number].groups.remove(group)
                self.armies[target].groups.append(group)

    def _move_unlisted(self, source: int, target: int, tv: int) -> None:
        self._cross(source, target)
        self.armies[source].unlisted -= tv
        self.armies[target].unlisted += tv

    def _move_models(self, bins: dict[str, str], names: dict[str, str]) -> None:
        homes = {group.id: (number, group) for number, army in self.armies.items() for group in army.groups}
        placed = [(number, group, model) for number, group in homes.values() for model in group.models]
        for number, army in self.armies.items():
            name, group_id = new_group_bin(number), f"{self._seat}-t{self._view.world.turn}n{number}"
            army.groups.append(CombatGroup(group_id, names.get(name, ""), []))
            homes[name] = number, army.groups[-1]
        broken = []
        for number, group, model in placed:
            if bins[model.id] == group.id:
                continue
            group.models.remove(model)
            if bins[model.id] == ELIMINATED:
                self._eliminate(model)
                broken += [group] if model.alive else []
            else:
                target, home = homes[bins[model.id]]
                self._cross(number, target)
                model.survivor = False
                home.models.append(model)
        for group in broken:
            self._break_up(group)

    def _eliminate(self, model: Model) -> None:
        if model.alive and not model.survivor:
            text = say("{name} is not a survivor of a group that took losses.", name=model.name)
            raise Refusal(text, "AMJ-22")
        self.eliminated.append(model)

    def _break_up(self, group: CombatGroup) -> None:
        if any(model.alive for model in group.models):
            text = say("To eliminate a model, break up its whole group: {name} still has some.", name=group.name)
            raise Refusal(text, "AMJ-22")
        self.eliminated += group.models
        group.models = []

    def _remove_emptied(self, number: int) -> None:
        """AMJ-14: drops an emptied army. Its unspent points pass to another in its sector, and are not lost."""
        emptied, place = self.armies.pop(number), self.places.get(number)
        heirs = (army for other, army in self.armies.items() if army.tv and self.places.get(other) == place)
        if heir := next(heirs, None):
            heir.unspent += emptied.unspent

    def _tidy(self, *, joined: bool) -> None:
        before = armies.free(self._view, self._seat)
        for number, army in list(self.armies.items()):
            army.groups = [group for group in army.groups if group.models]
            if army.tv:
                continue
            if number in self.places and army.groups:
                raise Refusal(say("{army} would have no living model.", army=army_name(number)), "AMJ-21")
            if not army.groups and (number in self.places or not army.unlisted_lost):
                self._remove_emptied(number)
        if not self.armies:
            raise Refusal(say("You must keep at least one army."), "AMJ-21")
        if not joined and len(self.armies) < len(before) and self._seat in self._view.world.round.merged:
            raise _stay_apart()
