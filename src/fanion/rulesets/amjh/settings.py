"""Every figure, table and two-way ruling of the rulebook, with the club's value as its default."""

from dataclasses import dataclass

from fanion.boards.squares import SquareMap
from fanion.engine import say, setting
from fanion.engine.settings.checks import BadSetting
from fanion.engine.settings.declaring import Amount, Positive
from fanion.rulesets.amjh import defaults
from fanion.rulesets.amjh.defaults import BOXES, Box, Objective, Profile, Scenario


def _box_prices() -> dict[Box, int]:
    return {Box.STURDY: 1, Box.LIGHT: 2, Box.HEAVY: 3, Box.CRITICAL: 4}


@dataclass(slots=True)
class Settings:
    turns: int = setting(8, "AMJ-1", say("Turns"), 1, 52, common=True, in_play=True)
    teams: int = setting(2, "AMJ-1", say("Teams"), 2, 8, common=True)
    team_sizes: list[Positive] = setting(
        [], "AMJ-1", say("Players in each team"), 0, 8, help=say("Leave it empty for even teams.")
    )
    columns: int = setting(5, "AMJ-1", say("Sectors across"), 2, 12, common=True)
    rows: int = setting(4, "AMJ-1", say("Sectors down"), 2, 12, common=True)
    map: SquareMap | None = setting(None, "AMJ-1", say("The club’s own map"), form=False)
    starting_tv: Positive = setting(1500, "AMJ-2", say("Starting TV of each player"), common=True)
    tv_step: Positive = setting(250, "AMJ-2", say("An army’s TV is a multiple of"))
    most_armies: int = setting(2, "AMJ-2", say("Most armies for a player"), 1, 4)
    objectives: list[Objective] = setting(defaults.objectives, "AMJ-3", say("Personal objectives"))

    movement_points: int = setting(2, "AMJ-5", say("Movement points"), 0, 20, in_play=True)
    orders_hours: int = setting(96, "AMJ-6", say("Hours to give orders"), 1, 720, in_play=True)
    ally_orders: bool = setting(False, "AMJ-7", say("A player may have an ally give their orders"), common=True)
    choice_hours: int = setting(48, "AMJ-8", say("Hours for any other choice"), 1, 720, in_play=True)
    scenarios: list[Scenario] = setting(defaults.scenarios, "AMJ-10", say("Scenarios"), 1)
    battle_days: int = setting(21, "AMJ-10", say("Days to play a battle"), 1, 365, common=True, in_play=True)
    offer_variant: bool = setting(
        True, "AMJ-11", say("After a turn with no battle, offer open orders"), common=True, in_play=True
    )
    ascending: bool = setting(False, "AMJ-11", say("Open orders go by rising success level"), in_play=True)

    forfeit_vp: int = setting(1, "AMJ-12", say("VP for a win by forfeit"), 0, 99, in_play=True)
    forfeit_op: int = setting(1, "AMJ-12", say("OP for a win by forfeit"), 0, 99, in_play=True)
    forfeit_ratio: bool = setting(False, "AMJ-12", say("A win by forfeit is multiplied by the ratio"))
    support_from_turn: int = setting(2, "AMJ-13", say("First turn on which support is bought"), 1, 52)
    support_price: Amount = setting(1, "AMJ-13", say("PR for a support point"))
    """This price cannot change in play, since a refund must match what was paid."""
    most_support: list[Amount] = setting([1, 2, 3, 4], "AMJ-13", say("Most support points, by PL"), 1, 12)
    least_ratio_tv: Positive = setting(250, "AMJ-14", say("Least TV of a side, for the ratio"))
    usual_op: list[Amount] = setting([1, 2, 3, 4], "AMJ-15", say("Usual OP, by PL"), 1, 12)
    confirm_hours: int = setting(72, "AMJ-15", say("Hours to dispute a report"), 1, 720, in_play=True)

    income: int = setting(5, "AMJ-16", say("PR each turn"), 0, 999, in_play=True)
    income_per_vp: int = setting(3, "AMJ-16", say("PR for each VP"), 0, 99, in_play=True)
    income_after_ratio: bool = setting(True, "AMJ-16", say("Income counts the VP after the ratio"))
    logistics_hours: int = setting(96, "AMJ-16", say("Hours for logistics"), 1, 720, in_play=True)
    profiles: list[Profile] = setting(defaults.profiles, "AMJ-17", say("Damage tracks"), 1)
    box_prices: dict[Box, Amount] = setting(_box_prices, "AMJ-17", say("PR to repair a box"), names=BOXES)
    infantry_price: Amount = setting(1, "AMJ-17", say("PR to replace an infantry base"))
    dead_price: int = setting(5, "AMJ-17", say("PR to replace a dead model"), 0, 99, in_play=True)
    tv_per_pr: int = setting(10, "AMJ-18", say("TV that 1 PR buys"), 1, 999, in_play=True)
    movement_price: int = setting(2, "AMJ-19", say("PR for a movement point"), 0, 99, in_play=True)
    intelligence_price: int = setting(5, "AMJ-19", say("PR to learn an enemy’s TV"), 0, 99, in_play=True)
    base_price: int = setting(5, "AMJ-20", say("PR to build a base"), 0, 999, in_play=True)
    capture_price: int = setting(8, "AMJ-20", say("PR to capture a base"), 0, 9999, in_play=True)

    elimination_pr: Amount = setting(5, "AMJ-22", say("PR for an eliminated model"))
    dissolve_under: Amount = setting(250, "AMJ-23", say("TV under which an army may be dissolved"))

    def __post_init__(self) -> None:
        self.box_prices = _box_prices() | self.box_prices
        if len(self.most_support) != len(self.usual_op):
            raise BadSetting("usual_op", say("Give as many PL here as for the support points."))

    @property
    def levels(self) -> range:
        return range(1, len(self.usual_op) + 1)

    @property
    def usual_level(self) -> int:
        return min(2, len(self.usual_op))
