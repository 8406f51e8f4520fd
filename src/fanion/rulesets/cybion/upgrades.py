"""Brings what earlier versions of Cybion stored up to date. It works on plain data, and imports no rule."""

from fanion.engine.ruleset.upgrades import Upgrade

# Version 2 stores the same data. Its referees may deal missions ahead, and set the freeze of a day that starts late.
UPGRADES = (Upgrade(to=2),)
