"""Later versions of the toy ruleset, made by editing its source as its author would."""

import re
import sys
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from fanion.engine import Upgrade
from tests.engine import duels


def edited(name, edits, upgrades):
    source = Path(duels.__file__).read_text(encoding="utf-8")
    for old, new in edits.items():
        source, count = re.subn(old, new, source)
        assert count, old
    sys.modules[name] = module = ModuleType(name)
    module.__file__ = duels.__file__
    exec(source, vars(module))
    return replace(module.DUELS, upgrades=upgrades)


def rename(data, old, new):
    if old in data:
        data[new] = data.pop(old)


def upgrade_world(world):
    rename(world, "scores", "points")
    for battle in world["battles"]:
        upgrade_battle(battle)


def upgrade_battle(battle):
    rename(battle["report"], "winner", "victor")


def upgrade_event(event):
    event["key"] = {"won": "victory"}.get(event["key"], event["key"])


def upgrade_command(command):
    command["about"] = re.sub(r"^r(\d+)/(?=seat|team)", r"bid\1/", command["about"])
    rename(command["answer"], "winner", "victor")


RENAMES = {
    r"\bscores\b": "points",
    r"\brounds\b": "length",
    r"\bbonus(?=: int| \+=)": "extra",
    '"won"': '"victory"',
    '"winner"': '"victor"',
    r'id=f"r\{world.round\}/\{audience\}"': 'id=f"bid{world.round}/{audience}"',
}
RESHAPE = Upgrade(
    to=2,
    settings=lambda settings: rename(settings, "rounds", "length"),
    world=upgrade_world,
    drawer=lambda drawer: rename(drawer, "bonus", "extra"),
    battle=upgrade_battle,
    event=upgrade_event,
    command=upgrade_command,
)

RESHAPED = edited("reshaped_duels", RENAMES, (RESHAPE,))
"""Version 2 renames a setting, a public field, a secret one, an event key, a decision id and a field of an answer."""

DOUBLED = edited(
    "doubled_duels", RENAMES | {r"\+= turn.world.bids": "+= 2 * turn.world.bids"}, (RESHAPE, Upgrade(to=3))
)
"""Version 3 also fixes a rule: a winner scores twice their bid."""

SLOWER = edited("slower_duels", {r"turn.now \+ HOUR": "turn.now + 2 * HOUR"}, (Upgrade(to=2),))
"""Another version 2 gives two hours for each step, which no event tells."""
