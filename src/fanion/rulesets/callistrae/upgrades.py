"""Brings what earlier versions of Callistrae stored up to date. It works on plain data, and imports no rule."""

from fanion.engine.basics.seats import PUBLIC
from fanion.engine.ruleset.upgrades import Document, Plain, Upgrade


def _add_early_notice(document: Document) -> None:
    """Only a campaign holds every setting. Saved house rules leave out those at their default."""
    document[PUBLIC]["settings"]["early_notice_days"] = 6


def _add_maintenance_order(drawer: Plain) -> None:
    drawer["maintain_if_silent"] = True


def _upgrade_world(world: Plain) -> None:
    _put_upkeeps_before_moves(world)
    _dismiss_doubled_garrisons(world)


def _put_upkeeps_before_moves(world: Plain) -> None:
    """Version 1 kept an upkeep open until its player moved. The moves left now wait for those that are still open.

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
    """Version 1 added a garrison to its owner's FAC. A battle that has already opened keeps its sides."""
    for place, clash in world["round"]["clashes"].items():
        if any(force["hex"] == place and force["owner"] == clash["garrison"] for force in world["forces"].values()):
            clash["garrison"] = None


UPGRADES = (Upgrade(to=2, world=_upgrade_world, drawer=_add_maintenance_order, state=_add_early_notice),)
