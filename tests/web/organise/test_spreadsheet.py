import io
import re

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile

from fanion.engine import ORGANISER
from fanion.store.campaigns import loading
from fanion.store.models import Note
from fanion.store.people import erasure
from tests.open_club import TEAMS, ask, hidden_inputs, league, names

pytestmark = [pytest.mark.rule("HOM-30"), pytest.mark.usefixtures("db", "time")]
GAMES = "Date,Player 1,Player 2,Score\n2025-11-03,INES,<i>Bo,45-20\n2025-11-10,<i>Bo,Cy,10-10"


@pytest.fixture
def send(client):
    def post(club, earlier=None, **data):
        client.force_login(club.organiser)
        return client.post(club.url("desk/spreadsheet/"), (hidden_inputs(earlier) if earlier else {}) | data)

    return post


def points(club):
    return {club.seat(row.seat).name: row.figures["points"] for row in club.game.standings()}


def test_the_standings_are_shown_first_and_one_button_writes_them_once(send):
    club = league()
    ask(club, "Inès")
    head, preview = club.campaign.head, send(club, pasted=GAMES)
    assert re.search(r'Inès</span></th><td class="num">3<', preview.text)
    assert "<i>Bo" not in preview.text
    assert (club.campaign.head, names(club)) == (head, ["Inès"])
    assert [send(club, preview, confirm="1").status_code for _ in range(2)] == [302, 302]
    assert points(club) == {"Inès": 3, "Cy": 1, "<i>Bo": 1}


def test_the_same_games_sent_again_are_added_only_on_purpose(send):
    club = league()
    send(club, send(club, pasted=GAMES), confirm="1")
    again = send(club, pasted=GAMES)
    assert "no new game" in send(club, again, confirm="1").text
    assert points(club)["INES"] == 3
    on_purpose = send(club, again, again="on")
    for _ in range(2):
        send(club, on_purpose, confirm="1", again="on")
    assert points(club)["INES"] == 6


@pytest.mark.parametrize(
    ("first", "grown"),
    [
        (GAMES, GAMES + "\n2025-11-17,INES,<i>Bo,45-20"),
        (GAMES, GAMES + "\n2025-11-03,<i>Bo,INES,20-45"),
        ("Winner,Loser\nINES,Bo", "Winner,Loser\nINES,Bo\nINES,Bo"),
    ],
    ids=["another day", "twice in a day", "no days"],
)
def test_a_sheet_that_has_grown_adds_only_its_new_games(send, first, grown):
    club = league()
    for cells in (first, grown):
        send(club, send(club, pasted=cells), confirm="1")
    assert points(club)["INES"] == 3 + 3


def test_a_name_from_the_sheet_is_taken_by_its_own_invitation(send, client):
    club = league()
    send(club, send(club, pasted=GAMES), confirm="1")
    cy, refused = ask(club, "cy")
    assert "from the club’s spreadsheet" in refused.text
    invitation = re.search(r"/join/\w+", client.get(club.url("desk/players/p3/")).text)[0]
    cy.post(invitation, {"name": "Cy"})
    assert club.seat("p3").holder


def test_nothing_is_written_if_someone_joins_between_the_preview_and_the_button(send):
    club = league()
    preview = send(club, pasted=GAMES)
    ask(club, "Cy")
    refused = send(club, preview, confirm="1")
    assert (refused.status_code, names(club)) == (400, ["Cy"])
    send(club, refused, confirm="1")
    assert names(club) == ["Cy", "INES", "<i>Bo"]


def test_a_workbook_gives_teams_and_factions_that_are_erased_with_their_player(send):
    sheets = {
        "Parties": [["Vainqueur", "Perdant"], ["Ada", "Bo"]],
        "Joueurs": [["Joueur", "Équipe", "Armée"], ["Ada", "slag barons", "Orks"], ["Bo", "Dawn Watch", "Elfes"]],
    }
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for n, row in enumerate(rows):
                sheet.write_row(n, 0, row)
    club = league(teams=TEAMS)
    send(club, send(club, file=SimpleUploadedFile("club.xlsx", file.getvalue())), confirm="1")
    assert [seat.team for seat in club.game.view().seats.values()] == ["slag", "dawn"]
    erasure.erase(club.seat("p1"), by=ORGANISER, language="en", wipe=False)
    assert list(Note.objects.values_list("text", flat=True)) == ["Elfes"]


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("Player,Team\nAda,Reds", "Row 2: “Reds” is not one of the campaign’s teams"),
        ("Winner,Loser\nAda,ada", "Row 2: the same player is in this game twice"),
        (f"Winner,Loser\nAda,{'B' * 41}", "Row 2: Name: 41 characters"),
        ("Player\n" + "\n".join(f"N{n}" for n in range(201)), "at most 200 players"),
        ("Ada beat Bo", "Ada beat Bo</textarea>"),
    ],
    ids=range(5),
)
def test_a_refusal_says_why(send, pasted, message):
    reply = send(league(teams=TEAMS), pasted=pasted)
    assert reply.status_code == 400
    assert message in reply.text


def test_the_preview_never_rolls_the_campaigns_own_dice(send, monkeypatch):
    loot = {"name": "Loot", "when": "wins", "effects": [{"do": "give", "amount": "D6", "counter": "points"}]}
    club = league(rewards={"loot": loot})

    class WatchedDice(loading.SeededDice):
        def faces(self, *args):
            raise AssertionError("A real roll was foreseen.")

    monkeypatch.setattr(loading, "SeededDice", WatchedDice)
    assert "trial dice" in send(club, pasted=GAMES).text


def test_the_desk_of_200_players_draws_one_qr_code(send, client):
    club = league()
    send(club, send(club, pasted="Player\n" + "\n".join(f"N{n}" for n in range(200))), confirm="1")
    desk = client.get(club.url("desk/")).text
    assert (desk.count('class="qr"'), desk.count("/desk/players/")) == (1, 200)
    assert "/do/organiser/pace" not in desk
