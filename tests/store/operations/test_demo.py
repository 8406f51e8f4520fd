import pytest
from django.test import Client

from fanion.engine.ruleset.installed import find_ruleset
from fanion.store.models import Campaign
from fanion.store.operations import background_loop, demo


@pytest.mark.parametrize(
    "ruleset", ["callistrae", "cybion", "coe", "homebrew"], ids=["a campaign", "a hall", "a table", "a league"]
)
def test_bots_wait_for_a_visitor_and_then_play_every_seat_but_theirs(db, time, settings, monkeypatch, ruleset):
    monkeypatch.setattr(demo, "installed_rulesets", lambda: {ruleset: find_ruleset(ruleset)})
    settings.FANION_DEMO = True
    demo.install()
    campaign = Campaign.objects.get()
    start = campaign.version
    background_loop.tick()
    assert Campaign.objects.get().version == start

    client = Client()
    idle = next(seat for seat in campaign.seats.all() if f'value="{seat.code}"' in _idle_buttons(client))
    client.post(f"/c/{campaign.pk}/demo", {"seat": idle.code})
    for _ in range(5):
        background_loop.tick()
    since = campaign.entries.filter(number__gt=start).values_list("header", flat=True)
    assert since
    assert not any(f'"by":"{idle.code}"' in header for header in since)


def _idle_buttons(client):
    return "".join(line for line in client.get("/").text.splitlines() if 'name="seat"' in line and "urgent" not in line)


def test_outside_the_demo_no_seat_can_be_taken(club, client):
    Campaign.objects.update(played_by_bots=True)
    assert client.post(club.url("demo"), {"seat": "p1"}).status_code == 404
