"""Two battles that differ in one secret."""

import json

from fanion.engine import Viewer
from fanion.engine.basics.seats import SPECTATOR
from fanion.simulation.conformance.screens import everything_shown

OUTSIDERS = (Viewer("p2"), SPECTATOR, Viewer("p1", covered=True))
"""The secrets are p1's."""


def known(table, viewer):
    """Every screen, and the journal's headers with the parts that this viewer can read."""
    entries = [entry.for_reader(table.game.view(viewer).drawers) for entry in table.game.journal.entries]
    journal = [(e.header, {to: json.loads(part) | {"salt": ""} for to, part in e.parts.items()}) for e in entries]
    return everything_shown(table.game, viewer), journal


class Twins:
    def __init__(self, *tables):
        self.tables = tables

    def both(self, act):
        for table in self.tables:
            act(table)
        return self

    def told_apart_by(self, *viewers):
        """By default, which of the outsiders."""
        one, other = self.tables
        return [viewer for viewer in viewers or OUTSIDERS if known(one, viewer) != known(other, viewer)]
