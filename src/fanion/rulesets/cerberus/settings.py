"""Every figure, table and two-way ruling of the rulebook, with the club's value as its default."""

from dataclasses import dataclass
from typing import Literal

from fanion.engine import Phrase, say, setting, verbatim
from fanion.engine.settings.checks import BadSetting
from fanion.engine.settings.declaring import Face, Positive
from fanion.rulesets.cerberus import defaults
from fanion.rulesets.cerberus.defaults import Ambition, Kind, Site
from fanion.rulesets.cerberus.subsector import System

Camp = Literal["imperium", "ruin", "prophets"]
_CAMPS = {camp: verbatim(name) for camp, name in defaults.camp_names().items()}


@dataclass(slots=True)
class Settings:
    acts: int = setting(3, "CER-1", say("Acts"), 1, 10)
    turns_per_act: int = setting(3, "CER-1", say("Turns in an act"), 1, 12, common=True, in_play=True)
    camp_names: dict[str, Phrase] = setting(defaults.camp_names, "CER-3", say("Names of the camps"), names=_CAMPS)
    camp_sizes: list[Positive] = setting(
        [], "CER-3", say("Players in each camp"), 0, 3, help=say("Leave it empty for even camps.")
    )
    choice_hours: int = setting(48, "CER-3", say("Hours for a move on the map"), 1, 720, in_play=True)
    generated: bool = setting(
        False,
        "CER-4",
        say("Generate the systems of act 1 too"),
        common=True,
        help=say("Otherwise, the ready ones. Veiled systems are always drawn in secret."),
    )
    systems: list[System] = setting([], "CER-4", say("Sub-sector"), 0, 20, form=False)
    """The club's own sub-sector. It is taken out of the settings as the campaign opens, since those are public."""
    sites: list[Site] = setting(defaults.sites, "CER-5", say("Strategic objectives"), fixed=True)
    mysteries: list[Site] = setting(defaults.mysteries, "CER-5", say("Mystery objectives"), 1)

    starting_flags: int = setting(5, "CER-7", say("Starting flags"), 1, 10)
    cautious_camps: list[Camp] = setting(
        ["imperium", "prophets"], "CER-10", say("Camps that keep off objectives on turn 1"), 0, 3, among="camp_names"
    )
    landing_flags: int = setting(3, "CER-11", say("Flags in a landing"), 1, 10, in_play=True)
    shields_stop_landings: bool = setting(False, "CER-11", say("A shield stops a landing"))

    usual_points: int = setting(1500, "CER-12", say("Points in a usual game"), 100, 10_000, common=True, in_play=True)
    take_up_hours: int = setting(96, "CER-12", say("Hours to take up a challenge"), 1, 720, in_play=True)
    battle_days: int = setting(14, "CER-12", say("Days to play a battle"), 1, 365, common=True, in_play=True)
    combat_days: int = setting(28, "CER-17", say("Days in a combat phase"), 1, 365, in_play=True)

    hex_pc: int = setting(1, "CER-18", say("PC for a hex"), 0, 10, in_play=True)
    major_pc: int = setting(1, "CER-18", say("PC for a major victory"), 0, 10, in_play=True)
    majority: tuple[Positive, Positive] = setting(
        (2, 3), "CER-18", say("Share of a planet that earns its level"), names=[say("Hexes"), say("Out of")]
    )
    banked: bool = setting(
        False, "CER-18", say("Each turn’s PC add up"), common=True, help=say("Otherwise the map is counted afresh.")
    )
    major_over: int = setting(3, "CER-19", say("A major victory exceeds the opponent’s VP times"), 1, 10, in_play=True)
    ambitions: list[Ambition] = setting(defaults.ambitions, "CER-20", say("Personal objectives"), 1)
    confirm_hours: int = setting(72, "CER-21", say("Hours to dispute a report"), 1, 720, in_play=True)

    warlord_points: int = setting(
        2000, "CER-23", say("Points from which Grand Warlords may attend"), 0, 10_000, in_play=True
    )
    snowfall_on: Face = setting(5, "CER-25", say("Roll from which snow falls"))
    blizzard_on: Face = setting(6, "CER-25", say("Roll from which a blizzard blows"))
    weather: dict[str, Phrase] = setting(
        defaults.weather,
        "CER-25",
        say("Effects of the weather"),
        names={"snowfall": say("Snowfall"), "blizzard": say("Blizzard")},
        long=True,
    )
    caverns: list[Phrase] = setting(defaults.caverns, "CER-26", say("Rules of the caverns"), 1, 20, long=True)
    bomb_up_to: Face = setting(1, "CER-27", say("Highest roll for a volcanic bomb"))
    ash_on: Face = setting(6, "CER-27", say("Roll from which ash falls"))
    eruptions: dict[str, Phrase] = setting(
        defaults.eruptions,
        "CER-27",
        say("Effects of the volcano"),
        names={"bomb": say("Volcanic bomb"), "ash": say("Burning ash")},
        long=True,
    )

    def __post_init__(self) -> None:
        self.camp_names = defaults.camp_names() | self.camp_names
        self.weather, self.eruptions = defaults.weather() | self.weather, defaults.eruptions() | self.eruptions
        self.cautious_camps = list(dict.fromkeys(self.cautious_camps))
        kinds = [site.kind for site in self.sites]
        if len(set(kinds)) < len(kinds):
            raise BadSetting("sites", say("Give each kind once."))
        self.sites = [
            next((site for site in self.sites if site.kind is usual.kind), usual) for usual in defaults.sites()
        ]
        if not self.majority[0] <= self.majority[1] < 2 * self.majority[0]:
            raise BadSetting("majority", say("Give a share above a half, such as 2 out of 3."))
        if self.systems and not all(1 <= system.act <= self.acts for system in self.systems):
            raise BadSetting("systems", say("A system’s act must be from 1 to {n}.", n=self.acts))

    def usual_site(self, kind: Kind) -> Site:
        return next(site for site in self.sites if site.kind is kind)
