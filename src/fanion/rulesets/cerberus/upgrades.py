"""Brings what earlier versions of Cerberus stored up to date. It works on plain data, and imports no rule."""

from fanion.engine.ruleset.upgrades import Plain, Upgrade


def _add_applicants(battle: Plain) -> None:
    battle["applicants"] = {}


def _upgrade_challenges(world: Plain) -> None:
    for battle in world["round"]["challenges"].values():
        _add_applicants(battle)


def _accept_recorded_annex(command: Plain) -> None:
    """Ticks the boxes that confirm a report's private part, which version 1 did not ask for."""
    if "own" in command["answer"]:
        command["answer"] |= {"own_edit": True, "own_nothing": True}


UPGRADES = (Upgrade(to=2, world=_upgrade_challenges, battle=_add_applicants, command=_accept_recorded_annex),)
