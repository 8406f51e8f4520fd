"""Brings what earlier versions of Callistrae stored up to date. It works on plain data, and imports no rule."""

from fanion.engine.basics.seats import PUBLIC
from fanion.engine.ruleset.upgrades import Document, Plain, Upgrade


def _add_early_notice(document: Document) -> None:
    """Adds the setting to a campaign, which holds them all. Saved house rules leave out those at their default."""
    document[PUBLIC]["settings"]["early_notice_days"] = 6


def _add_maintenance_order(drawer: Plain) -> None:
    drawer["maintain_if_silent"] = True


def _upgrade_world(world: Plain) -> None:
    _put_upkeeps_before_moves(world)
    _dismiss_doubled_garrisons(world)


def _put_upkeeps_before_moves(world: Plain) -> None:
    """Makes the remaining moves wait for open upkeeps, which version 1 kept open until their player moved.

    A player who has been attacked keeps their Pr and does not shop.
    """
    round = world["round"]
    marched = round.pop("marched")
    if world["phase"] != "movement":
        return
    attacked = [seat for clash in round["clashes"].values() if not clash["battle"] for seat in clash["defenders"]]
    if arrival := round["arrival"]:
        place = world["forces"][arrival["force"]]["hex"]
        attacked += [force["owner"] for force in world["forces"].values() if force["hex"] == place]
        attacked += arrival["intercepted"]
    shopping = [
        seat
        for seat in round["queue"]
        if seat not in (*round["upkept"], *marched, *attacked) and world["players"][seat]["pr"] > 0
    ]
    if shopping:
        round["upkept"] += [seat for seat in round["rolls"] if seat not in (*round["upkept"], *shopping)]
        world["phase"], round["called"] = "upkeep", False


def _dismiss_doubled_garrisons(world: Plain) -> None:
    """Drops the garrison that version 1 added to its owner's FAC. A battle already open keeps its sides."""
    for place, clash in world["round"]["clashes"].items():
        if any(force["hex"] == place and force["owner"] == clash["garrison"] for force in world["forces"].values()):
            clash["garrison"] = None


UPGRADES = (Upgrade(to=2, world=_upgrade_world, drawer=_add_maintenance_order, state=_add_early_notice),)
