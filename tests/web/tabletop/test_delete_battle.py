"""A battle for two is deleted by one of its players."""

from django.test import Client

from fanion.store.models import Campaign, KeptAnswer, Seat
from fanion.store.people import tabletop_battles
from tests.web.organise.test_erasure import rows


def test_a_player_deletes_a_battle_and_keeps_their_armies_until_the_last_one_goes(db, time):
    tabletop_battles.let_guests_start(allowed=True)
    browser = Client()
    first = browser.post("/battle/coe", {"player": "Zénobie", "_confirm": "1"}).url
    seat = Seat.objects.exclude(holder=None).get()
    second, _ = tabletop_battles.start("Second", "coe", [], None, None, "", zone="UTC")
    second.seats.filter(code="p2").update(holder=seat.holder)
    tabletop_battles.keep(seat, "Her host", {})
    assert f"{first}delete" in browser.get(f"{first}seat/").text
    assert browser.post(f"{first}delete").status_code == 400
    assert "is deleted" in browser.post(f"{first}delete", {"sure": "1"}, follow=True).text
    assert Campaign.objects.get() == second and KeptAnswer.objects.exists()
    assert "Zénobie" not in str(rows()) and browser.get(first).status_code == 404
    browser.post(f"/c/{second.pk}/delete", {"sure": "1"})
    assert not Campaign.objects.exists() and not KeptAnswer.objects.exists()
