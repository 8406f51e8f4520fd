"""Every figure, table and two-way ruling of the rulebook, with the club's value as its default."""

from dataclasses import dataclass
from enum import StrEnum

from fanion.boards.hexes import HexMap
from fanion.engine import Message, Phrase, phrase, say, setting, verbatim
from fanion.engine.settings.checks import BadSetting
from fanion.engine.settings.declaring import Amount, Face, Positive
from fanion.rulesets.callistrae import defaults
from fanion.rulesets.callistrae.defaults import Faction, Stratagem


class Role(StrEnum):
    HQ = "hq"
    TROOPS = "troops"
    ELITES = "elites"
    FAST_ATTACK = "fast_attack"
    HEAVY_SUPPORT = "heavy_support"
    TRANSPORT = "transport"


class Work(StrEnum):
    TANK_TRAPS = "tank_traps"
    MINEFIELD = "minefield"
    OUTPOST = "outpost"


def _role_names() -> dict[Role, Phrase]:
    return {
        Role.HQ: phrase("HQ", "QG"),
        Role.TROOPS: phrase("Troops", "Troupes"),
        Role.ELITES: phrase("Elites", "Élite"),
        Role.FAST_ATTACK: phrase("Fast Attack", "Attaque rapide"),
        Role.HEAVY_SUPPORT: phrase("Heavy Support", "Soutien"),
        Role.TRANSPORT: phrase("Dedicated transport", "Transport assigné"),
    }


_ROLES = {role: verbatim(name) for role, name in _role_names().items()}
WEEKDAYS = [
    say("Monday"),
    say("Tuesday"),
    say("Wednesday"),
    say("Thursday"),
    say("Friday"),
    say("Saturday"),
    say("Sunday"),
]
_D66 = {10 * tens + ones: verbatim(10 * tens + ones) for tens in range(1, 7) for ones in range(1, 7)}
_ONE_DIE = say("One die, with a face for each row.")


def _chart() -> dict[Role, tuple[int, int]]:
    return {
        Role.HQ: (1, 2),
        Role.TROOPS: (2, 6),
        Role.ELITES: (0, 3),
        Role.FAST_ATTACK: (0, 3),
        Role.HEAVY_SUPPORT: (0, 3),
    }


@dataclass(slots=True)
class Settings:
    starting_points: Positive = setting(500, "CAL-1", say("Points in a starting army"), common=True)
    map: HexMap | None = setting(None, "CAL-1", say("The club’s own map"), form=False)
    start_anywhere: bool = setting(False, "CAL-1", say("Players may start on any hex"), common=True)
    chapter_turns: int = setting(8, "CAL-2", say("Turns in a chapter"), 1, 52, common=True, in_play=True)

    every_six_adds: bool = setting(True, "CAL-3", say("Every further 6 adds a die"))
    roll_weekday: int = setting(2, "CAL-6", say("Rolls are due at the start of"), names=WEEKDAYS)

    early_notice_days: int = setting(6, "CAL-6", say("Least days before the rolls of a turn that opens early"), 0, 30)
    hex_yield: int = setting(1, "CAL-7", say("Pr that a hex yields"), 0, 99, in_play=True)
    least_harvest: int = setting(1, "CAL-7", say("Least harvest"), 0, 99, in_play=True)
    points_per_pr: int = setting(10, "CAL-8", say("Points that 1 Pr buys"), 1, 999, in_play=True)
    least_upgrade_price: Amount = setting(1, "CAL-9", say("Least price of an upgrade"))
    role_names: dict[Role, Phrase] = setting(_role_names, "CAL-9", say("Names of the roles"), names=_ROLES)
    chart: dict[Role, tuple[Amount, Amount]] = setting(
        _chart,
        "CAL-9",
        say("Army chart"),
        among="role_names",
        names=_ROLES,
        parts=[say("At least"), say("At most")],
        help=say("A role that is left empty takes no slot."),
    )
    maintenance_price: int = setting(1, "CAL-11", say("Price of maintenance"), 0, 99, in_play=True)
    tank_traps_price: int = setting(1, "CAL-12", say("Price of tank traps"), 0, 99, in_play=True)
    minefield_price: int = setting(1, "CAL-12", say("Price of a minefield"), 0, 99, in_play=True)
    outpost_price: int = setting(3, "CAL-12", say("Price of an outpost"), 0, 99, in_play=True)
    fad_troops: Amount = setting(1, "CAL-12", say("Troops units that a FAD needs"))

    steps: int = setting(3, "CAL-14", say("Steps in a move"), 1, 6, in_play=True)
    buy_as_you_go: bool = setting(
        False, "CAL-14", say("A move goes on through the hexes it buys"), common=True, in_play=True
    )
    move_weekday: int = setting(4, "CAL-15", say("Moves are due at the start of"), names=WEEKDAYS)
    grace_hours: int = setting(24, "CAL-15", say("Hours to move, for a player who was held up"), 1, 720, in_play=True)
    neutral_price: int = setting(1, "CAL-16", say("Price of a neutral hex"), 0, 99, in_play=True)
    enemy_price: int = setting(2, "CAL-16", say("Price of an enemy hex"), 0, 99, in_play=True)
    one_obstacle_price: int = setting(3, "CAL-16", say("Price of an enemy hex with one obstacle"), 0, 99, in_play=True)
    two_obstacles_price: int = setting(
        4, "CAL-16", say("Price of an enemy hex with both obstacles"), 0, 99, in_play=True
    )
    garrison_points: int = setting(250, "CAL-17", say("Points in a garrison"), 1, 10_000, in_play=True)
    airborne_assaults: Amount = setting(1, "CAL-19", say("Airborne assaults for a FAC, each chapter"))
    airborne_shared: bool = setting(False, "CAL-19", say("A player’s FACs share their airborne assaults"))
    evade_on: Face = setting(4, "CAL-20", say("Roll needed to evade"), in_play=True)
    evasions: int = setting(1, "CAL-20", say("Tries to evade for a player, each turn"), 0, 9)
    evade_full_move: bool = setting(False, "CAL-20", say("An evasion is a full move"), common=True, in_play=True)

    rulebook_up_to: int = setting(3, "CAL-22", say("Highest roll for a rulebook mission"), 0, 6)
    thematic_up_to: int = setting(5, "CAL-22", say("Highest roll for a thematic mission"), 0, 6)
    rulebook_missions: list[Phrase] = setting(
        defaults.rulebook_missions, "CAL-23", say("Rulebook missions"), 1, help=_ONE_DIE
    )
    deployments: list[Phrase] = setting(defaults.deployments, "CAL-23", say("Deployments"), 1, help=_ONE_DIE)
    night_bonus: Amount = setting(1, "CAL-23", say("Night falls on turn 1D6 plus"))
    random_missions: dict[int, Phrase] = setting(
        defaults.random_missions,
        "CAL-24",
        say("Random missions"),
        1,
        names=_D66,
        help=say("By D66. A result that is left empty means a thematic mission."),
    )
    factions: list[Faction] = setting(defaults.factions, "CAL-25", say("Factions and their missions"), common=True)
    stratagems: list[Stratagem] = setting(defaults.stratagems, "CAL-26", say("Stratagems"))
    seize_on: Face = setting(6, "CAL-27", say("Roll needed to seize the initiative"))
    airborne_seize_on: Face = setting(4, "CAL-27", say("Roll needed to seize it from the air"))
    points_per_vp: Positive = setting(10, "CAL-28", say("Points destroyed for 1 VP"))
    airborne_loss_on: Face = setting(5, "CAL-30", say("Roll from which a beaten airborne unit is lost"))
    encircled_from_the_air: bool = setting(
        True, "CAL-30", say("An encircled defender beaten from the air is always destroyed")
    )
    recover_on: Face = setting(6, "CAL-31", say("Roll needed for a lost unit to stay fit"), in_play=True)
    withdrawal_loss_up_to: Face = setting(2, "CAL-32", say("Highest roll that loses a unit in a withdrawal"))

    turn_days: int = setting(14, "CAL-34", say("Days in a turn"), 1, 365, common=True, in_play=True)
    early_turns: bool = setting(
        True, "CAL-34", say("A turn ends as soon as its battles are settled"), common=True, in_play=True
    )
    notice_hours: int = setting(24, "CAL-34", say("Least hours between a turn’s start and its rolls"), 0, 720)
    choice_hours: int = setting(24, "CAL-34", say("Hours for any other choice"), 1, 720, in_play=True)
    confirm_hours: int = setting(72, "CAL-34", say("Hours to dispute a report"), 1, 720, in_play=True)

    def __post_init__(self) -> None:
        self.role_names = _role_names() | self.role_names
        if upside_down := [role for role, (least, most) in self.chart.items() if least > most]:
            raise BadSetting(f"chart.{upside_down[0]}", say("The first figure is above the second."))

    def role(self, role: Role) -> Message:
        return verbatim(self.role_names[role])

    def price_of(self, work: Work) -> int:
        prices = {Work.TANK_TRAPS: self.tank_traps_price, Work.MINEFIELD: self.minefield_price}
        return prices.get(work, self.outpost_price)
