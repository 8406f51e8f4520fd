"""CER-8: the order of the camps."""

from itertools import groupby

from fanion.rulesets.cerberus.state import CAMPS, Turn


def order_of_play(turn: Turn, purpose: str) -> list[str]:
    """Orders the camps by fewest PC, then by fewest hexes, and then by lot."""
    marks = {camp: (turn.world.scores[camp].pc, len(turn.world.held(camp))) for camp in CAMPS}
    order: list[str] = []
    for _, equals in groupby(sorted(CAMPS, key=marks.__getitem__), key=marks.__getitem__):
        tied = list(equals)
        while len(tied) > 1:
            among = list(tied)
            face = turn.roll(f"{purpose}/{len(order) + 1}", sides=len(tied))
            order.append(tied.pop(face - 1))
            turn.tell("order.drawn", "CER-8", who=order[-1], among=among)
        order += tied
    return order
