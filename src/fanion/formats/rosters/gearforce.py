"""Gearforce lists for Heavy Gear. They hold no threat value, which the player has to add."""

from decimal import Decimal
from typing import Any

from fanion.engine import Refusal, say
from fanion.engine.parts.army_lists import ArmyList, ListedUnit


def read(saved: dict[str, Any]) -> ArmyList:
    try:
        units = [
            ListedUnit(
                _name(unit), Decimal(), str(part.get("role") or ""), group=str(group.get("name") or n), priced=False
            )
            for n, group in enumerate(saved["cgs"], 1)
            for part in filter(None, (group.get("primary"), group.get("secondary")))
            for unit in part.get("units") or ()
        ]
        faction = str((saved.get("faction") or {}).get("name") or "")
    except (AttributeError, KeyError, TypeError):
        raise Refusal(say("This roster is damaged: a “{kind}” in it cannot be read.", kind="cgs")) from None
    asked = say("Gearforce saves no threat values. Give each model’s, with its upgrades.")
    return ArmyList(str(saved.get("name") or ""), faction, units, [asked])


def _name(unit: dict[str, Any]) -> str:
    """Joins a unit's frame and variant, unless the variant's name already holds the frame's."""
    frame, variant = (unit.get("frame") or "").strip(), (unit.get("variant") or "").strip()
    if not frame + variant:
        raise KeyError("variant")
    return variant if frame.casefold() in variant.casefold() else f"{frame} {variant}".strip()
