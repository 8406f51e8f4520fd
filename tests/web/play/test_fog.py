"""Twin AMJH campaigns that differ in one of Ada's secrets give her enemy Cy the same pages, map and API replies."""

import pytest

from tests.club import NAMES, Club
from tests.web.reading import everything_read

LYNXES = {"name": "Alpha", "models": [{"name": "Lynx", "tv": 250, "count": 4}]}
BISONS = {"name": "Kilo", "models": [{"name": "Bison", "tv": 60, "count": 3, "profile": "2"}]}
STARTS = {"p1": {"army1": "A2", "army2": "A1"}, "p2": {"army1": "A4"}, "p3": {"army1": "E2"}, "p4": {"army1": "E4"}}


@pytest.fixture(params=[False, True], ids=["a player", "the organiser"])
def compare(request, db, time, browser_of):
    """Whether the twins look the same to a seat, whose holder may be the organiser."""

    def same_to(seat, twins, *attempts):
        seen = []
        for twin in twins:
            browser = browser_of(seat, twin)
            if request.param:
                browser.force_login(twin.organiser)
            seen.append(everything_read(browser, twin, seat, attempts=attempts))
        return seen[0] == seen[1]

    return same_to


def deployed(army):
    club = Club.found("Karst", "amjh")
    for seat in NAMES:
        club.play(seat, "muster", **({"army1": army} if seat == "p1" else {}))
    for seat, sectors in STARTS.items():
        club.play(seat, "deploy", **sectors)
    return club


def close_in(club):
    """Ada's army 1 and Cy's end side by side, with no battle, and logistics opens."""
    for seat, order in {"p1": {"army1": "C2"}, "p2": {}, "p3": {"army1": "D2"}, "p4": {}}.items():
        club.play(seat, "orders", **order)
    club.play("organiser", "variant")


@pytest.mark.rule("AMJ-6", "AMJ-7")
def test_a_sealed_order_shows_to_nobody_until_the_last_is_in(compare):
    twins = [deployed({"size": "1000"}) for _ in range(2)]
    for twin, sector in zip(twins, ("C2", "A2"), strict=True):
        twin.play("p1", "orders", army1=sector)
    assert compare("p3", twins, ("t1/orders/p3", {"army1": "A2"}), ("t1/orders/p3", {"army1": "C2"}))
    assert compare("p2", twins)
    assert not compare("p1", twins)
    for twin in twins:
        for seat in ("p2", "p3", "p4"):
            twin.play(seat, "orders")
    assert not compare("p3", twins)


@pytest.mark.rule("AMJ-4", "AMJ-19")
def test_a_hidden_army_shows_to_an_ally_and_to_an_enemy_only_once_they_pay(compare):
    twins = [deployed({"size": "1000", "groups": [LYNXES]}), deployed({"size": "250", "pl": "4", "groups": [BISONS]})]
    assert compare("p3", twins, ("t1/orders/p3", {"army1": "C2"}))
    assert not compare("p2", twins)
    for twin in twins:
        close_in(twin)
    spying = {"intelligence": ["p1-army1"]}
    assert compare("p3", twins, ("t1/logistics/p3", {"intelligence": ["p1-army2"]}), ("t1/logistics/p3", spying))
    for twin in twins:
        twin.play("p3", "logistics", **spying)
    assert not compare("p4", twins)


@pytest.mark.rule("AMJ-4")
def test_what_a_player_spends_shows_in_no_enemys_ledger(compare):
    twins = [deployed({"size": "1000", "groups": [LYNXES]}) for _ in range(2)]
    baskets = [{}, {"moves": 1, "equipment": [{"model": "p1-a1g1m1", "what": "Mortar", "tv": 30}]}]
    for twin, basket in zip(twins, baskets, strict=True):
        close_in(twin)
        twin.play("p1", "logistics", **basket)
    assert compare("p3", twins)
    assert not compare("p1", twins)


@pytest.mark.rule("AMJ-4", "AMJ-15")
def test_an_opponent_learns_an_armys_tv_and_neither_its_list_nor_its_damage(compare):
    twins = [deployed({"size": "1000", "groups": [LYNXES]}), deployed({"size": "1000"})]
    for twin, damage in zip(twins, ({"p1-a1g1": {"p1-a1g1m1": "4"}}, {}), strict=True):
        for seat, order in {"p1": {"army1": "C2"}, "p2": {}, "p3": {"army1": "C2"}, "p4": {}}.items():
            twin.play(seat, "orders", **order)
        twin.play("organiser", "scenario", scenario="0")
        twin.play("p1", "report", first={"vp": 1}, own=damage, own_nothing=True)
    assert compare("p3", twins, ("t1/battle/C2/confirm/1", {"own_nothing": "1"}))
    for twin in twins:
        twin.play("p3", "confirm", own_nothing=True)
    assert compare("p3", twins)
    assert not compare("p2", twins)


def test_damage_typed_into_a_report_that_the_opponent_overtakes_comes_back_in_its_confirmation(db, time, browser_of):
    club = deployed({"size": "1000"})
    for seat, order in {"p1": {"army1": "C2"}, "p2": {}, "p3": {"army1": "C2"}, "p4": {}}.items():
        club.play(seat, "orders", **order)
    club.play("organiser", "scenario")
    club.play("p3", "report", own_nothing=True)
    ada = browser_of("p1", club)
    typed = {"own.p1-army1": "300", "_story_of": "t1/battle/C2"}
    assert ada.post(club.url("do/t1/battle/C2/report/1"), typed).status_code == 409
    assert "1000 → 700 TV" in ada.get(club.url("do/t1/battle/C2/confirm/1")).text
