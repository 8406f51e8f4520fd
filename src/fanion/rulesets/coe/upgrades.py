"""Brings what earlier versions of COE stored up to date. It works on plain data, and imports no rule."""

from fanion.engine.ruleset.upgrades import Plain, Upgrade


def _add_confirmer(world: Plain) -> None:
    world["confirmer"] = None


def _add_character_points(command: Plain) -> None:
    """Gives 0 points to each general and commander, as version 1 did without asking."""
    answer = command["answer"]
    if command["about"].startswith("army/") and "general" in answer:
        for character in (answer["general"], *answer.get("commanders", [])):
            character.setdefault("points", 0)


UPGRADES = (Upgrade(to=2, world=_add_confirmer, command=_add_character_points),)
