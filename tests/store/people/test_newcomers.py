import io

import pytest

from fanion.engine import ORGANISER
from fanion.store.campaigns import join_links
from fanion.store.models import JoinLink, JoinRequest, Note, Person
from fanion.store.operations import backups
from fanion.store.people import erasure, newcomers, seat_holders
from tests.club import Club
from tests.open_club import TEAMS, league, names
from tests.store.operations.test_archives import exported, imported

pytestmark = pytest.mark.usefixtures("time")


def arrive(club, name, key=None, **answer):
    newcomer = newcomers.Newcomer(name=name, answer=answer, key=key or name.upper().ljust(20, "0"))
    return newcomers.arrive(join_links.of(club.campaign), newcomer)


def test_erasing_a_newcomer_erases_their_faction_and_nobody_elses(db):
    club = league()
    arrive(club, "Ada", faction="Ash Nomads")
    arrive(club, "Bo", faction="Orks")
    assert "Ash Nomads" not in club.campaign.snapshot
    erasure.erase(club.seat("p1"), by=ORGANISER, language="en", wipe=False)
    assert list(Note.objects.values_list("author", "text")) == [("p2", "Orks")]


def test_a_request_for_a_team_that_is_gone_can_still_be_approved(db):
    club = league(teams=TEAMS, approval="always")
    asked = arrive(club, "Ada", team="slag")
    JoinRequest.objects.update(answer={"team": "gone"})
    newcomers.approve(club.campaign, asked.pk)
    assert club.game.view().seats["p1"].team in TEAMS


def test_a_request_follows_its_changed_recovery_code(db):
    old, club = Club.found().keys["p1"], league(approval="always")
    asked = arrive(club, "Ada", old)
    new = seat_holders.change_key(old, None, "")
    newcomers.approve(club.campaign, asked.pk)
    assert [seat_holders.seats_of([key]).filter(campaign=club.id).count() for key in (old, new)] == [0, 1]


def test_requests_go_with_their_campaign_and_with_no_other(transactional_db):
    gone, kept = league(approval="always"), league("Kept", approval="always")
    for club, name in ((gone, "Ada"), (gone, "Bo"), (kept, "Bo")):
        arrive(club, name)
    erasure.delete(gone.campaign)
    assert [model.objects.count() for model in (JoinRequest, Person, JoinLink)] == [1, 1, 1]


def test_an_imported_campaign_has_a_fresh_link_and_no_request(db):
    club = league(approval="always")
    newcomers.approve(club.campaign, arrive(club, "Ada", faction="Orks").pk)
    arrive(club, "Bo")
    copy = imported(exported(club), club)
    assert (names(copy), copy.campaign.join_requests.count()) == (["Ada"], 0)
    assert join_links.of(copy.campaign).code != join_links.of(club.campaign).code


def test_a_backup_brings_back_the_link_and_the_requests(shared, tmp_path):
    club = league(approval="always")
    asked, code = arrive(club, "Ada"), join_links.of(club.campaign).code
    backups.write(file := io.BytesIO(), tmp_path)
    newcomers.decline(club.campaign, [asked.pk])
    join_links.replace(club.campaign, code)
    with backups.opened(file, tmp_path) as backup:
        backups.restore(backup)
    assert join_links.with_code(code).campaign.join_requests.get().name == "Ada"
