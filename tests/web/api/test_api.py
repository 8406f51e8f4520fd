import pytest
from django.test import Client

from fanion.store.people import seat_holders
from tests.club import ARMY, Club


class Api:
    def __init__(self, club, seat=None, token=None):
        token = token or (seat and seat_holders.new_token(club.seat(seat)))
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"} if token else {})
        self.root = f"/api/v1/campaigns/{club.id}"

    def get(self, rest=""):
        return self.client.get(self.root + rest)

    def post(self, rest, **body):
        return self.client.post(self.root + rest, body, content_type="application/json")


def test_an_invitation_gives_a_token_that_plays(db, time, client):
    club = Club.found(claimed=0)
    url = f"/api/v1/invitations/{club.seat('p1').invitation}"
    api = Api(club, token=client.post(url, {"name": "Ada"}, content_type="application/json").json()["token"])
    played = api.post("/answers", decision=api.get().json()["decisions"][0]["id"], answer=ARMY).json()
    assert [event["text"] for event in played["events"]] == ["Ada brings an army: Eldar, 500 points."]
    assert client.post(url, {"name": "Mallory"}, content_type="application/json").status_code == 422


def test_a_move_is_described_previewed_and_played_once(club):
    api = Api(club.roll(), "p1")
    move = next(decision for decision in api.get("/decisions").json() if "/move/" in decision["id"])
    to = next(field for field in move["fields"] if field["kind"] == "place")
    assert {option["value"]: option["price"] for option in to["options"]}[club.beside("p1")] == "1 Pr"
    draft = {"decision": move["id"], "answer": {"to": club.beside("p1")}}
    preview = api.post("/previews", **draft).json()
    assert (preview["price"], preview["refusal"]) == (1, None)
    first, again = (api.post("/answers", **draft, key="tap", quote=preview["quote"]).json() for _ in range(2))
    assert first == again
    assert len(club.world.hexes_of("p1")) == 2


def test_a_refusal_names_its_rule_and_field_in_the_callers_language(club):
    api = Api(club.roll(), "p1")
    api.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    reply = api.post("/answers", decision="t1/move/p1-c1", answer={"to": club.hex_of("p2")})
    assert (reply.status_code, reply.json()["rule"], reply.json()["field"]) == (422, "CAL-14", "to")
    assert "trop loin" in reply.json()["message"]


def test_a_token_opens_its_own_seat_and_campaign_only(club):
    bo = Api(club.land(), "p2")
    assert list(bo.get().json()["state"]) == ["public", "seat:p2"]
    assert bo.post("/answers", decision="t1/initiative/p1").status_code == 409
    assert bo.client.get(f"/api/v1/campaigns/{Club.found().id}").status_code == 404
    seat_holders.reissue(club.seat("p2"))
    assert bo.get().status_code == 401


def test_without_a_token_only_public_campaigns_show_and_cookies_count_for_nothing(club, browser_of):
    public = Club.found("Open", public=True)
    listed = browser_of("p1").get("/api/v1/campaigns").json()
    assert listed == [
        {"id": public.id, "name": "Open", "ruleset": "callistrae", "url": f"http://testserver/c/{public.id}/"}
    ]
    assert list(Api(public).get().json()["state"]) == ["public"]
    assert Api(public).post("/answers", decision="c1/muster/p1", answer=ARMY).status_code == 401
    assert Api(club).get().status_code == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [("{", 400), ("[]", 422), ('{"decision": "c1/muster/p1", "answer": {"faction": "\\ud800"}}', 422)],
)
def test_a_malformed_request_gets_a_message(club, body, status):
    api = Api(club, "p1")
    reply = api.client.post(f"{api.root}/answers", body, content_type="application/json")
    assert (reply.status_code, bool(reply.json()["message"])) == (status, True)


def test_the_api_describes_itself(db, client):
    assert "/api/v1/campaigns/{campaign_id}/answers" in client.get("/api/v1/openapi.json").json()["paths"]
