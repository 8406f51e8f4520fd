"""a player's campaign page and a command, against a bare signed-in Django page"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from statistics import median

from bench.web import workshop

# isort: split
from bench.figures import Figure, at_most
from bench.web.clients import Client, Reply
from bench.web.clubs import Club
from bench.web.ratios import against
from fanion.engine import ORGANISER
from fanion.engine.ruleset.installed import installed_rulesets

_WARM_UP = 5
_ROUNDS = 31


def measure() -> Iterator[Figure]:
    workshop.clear()
    clubs = {name: Club.in_mid_play(ruleset) for name, ruleset in installed_rulesets().items()}
    with workshop.serving(fsync=False) as port, workshop.serving() as synced:
        for name, club in clubs.items():
            taken = _rounds(club, port, synced)
            fsync = median(a.seconds - b.seconds for a, b in zip(taken["synced"], taken["command"], strict=True))
            yield against(f"{name}: page, cached", taken["cached"], taken["bare"], 10)
            yield against(f"{name}: page, just changed", taken["changed"], taken["bare"], 10)
            yield against(f"{name}: command (fsync adds {1e3 * fsync:.1f} ms)", taken["command"], taken["bare"], 10)
            sizes = Client(port, club.cookies["p1"]).first_visit(club.url("map"))
            yield at_most(f"{name}: first visit", sum(sizes.values()) / 1e3, 100, f"{len(sizes)} requests", " KB")


def _rounds(club: Club, port: int, synced: int) -> dict[str, list[Reply]]:
    """Each command goes to both servers. Then whoever sent it, or a player if the organiser did, looks twice."""
    clients, twins, taken = club.clients(port), club.clients(synced), defaultdict(list)
    for command in list(islice(club.next_commands(), _WARM_UP + _ROUNDS)):
        player = clients["p1" if command.actor == ORGANISER else command.actor]
        taken["synced"].append(twins[command.actor].confirm(command.path, command.inputs))
        taken["command"].append(clients[command.actor].confirm(command.path, command.inputs))
        taken["changed"].append(player.get(club.url("map")))
        taken["cached"].append(player.get(club.url("map")))
        taken["bare"].append(clients[ORGANISER].get("/bench/bare"))
    return {kind: replies[_WARM_UP:] for kind, replies in taken.items()}
