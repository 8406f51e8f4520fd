"""Brings what earlier versions of Cerberus stored up to date. It works on plain data, and imports no rule."""

from fanion.engine.ruleset.upgrades import Plain, Upgrade


def _add_applicants(battle: Plain) -> None:
    battle["applicants"] = {}


def _upgrade_challenges(world: Plain) -> None:
    for battle in world["round"]["challenges"].values():
        _add_applicants(battle)


def _accept_recorded_annex(command: Plain) -> None:
    """Version 1 took a report's private part as it was sent, with no box to tick."""
    if "own" in command["answer"]:
        command["answer"] |= {"own_edit": True, "own_nothing": True}


UPGRADES = (Upgrade(to=2, world=_upgrade_challenges, battle=_add_applicants, command=_accept_recorded_annex),)
