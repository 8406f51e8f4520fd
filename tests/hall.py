"""A hall of forty players, for the web and browser tests."""

from fanion.store.people import seat_holders
from tests.club import Club


def empty_hall(players=8):
    return Club.found("Cybion 2026", "cybion", players=players, claimed=1)


def full_hall():
    """The first round has ended with a battle on each of the twenty tables."""
    club = empty_hall(40)
    seat_holders.name_free_seats(club.campaign, "\n".join(f"Marie-Christine {n}" for n in range(2, 41)))
    club.play("organiser", "start")
    view = club.game.view()
    firsts = dict(zip(view.teams, (1, 11, 2, 12), strict=True))
    for alliance, first in firsts.items():
        club.play(view.leader(alliance), "land", zone=f"table{first}")
    club.play("organiser", "open")
    for alliance, first in firsts.items():
        tables = [first, *(n for n in range(first // 10 * 10 + 1, first // 10 * 10 + 11) if n != first)]
        plan = {seat: f"table{n}" for seat, n in zip(view.members(alliance), tables, strict=True)}
        club.play(view.leader(alliance), alliance, **{s: to for s, to in plan.items() if s in _movers(club)})
    return club


def _movers(club):
    return [decision.actors[0] for decision in club.game.waiting()]
