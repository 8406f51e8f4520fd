"""The Rules page: the organiser's own text, and then the system in plain sentences."""

import tomllib

import pytest

from fanion.rulesets.homebrew import RULESET
from tests.rulesets.homebrew.table import ENGLISH, EVERY_FEATURE, FRENCH, Table, listed

SYSTEM = tomllib.loads(EVERY_FEATURE.read_text(encoding="utf-8"))


def read_out(table, wording=ENGLISH):
    rules = RULESET.rulebook(table.settings).rules
    return [wording(text) for rule in rules for text in (rule.text, *(line for _, line in rule.table))]


@pytest.mark.rule("HOM-29")
def test_the_organisers_text_and_picture_come_before_the_system():
    table = Table(pages={"story": {"title": "The story", "text": "The dykes {have} broken.", "picture": "a" * 24}})
    assert read_out(table)[:2] == ["The dykes {have} broken.", "Players fight each for themselves."]
    assert RULESET.rulebook(table.settings).rules[0].picture == "a" * 24


@pytest.mark.rule("HOM-29")
def test_what_a_system_does_not_use_is_not_mentioned():
    assert not [text for text in read_out(Table()) if "challenge" in text or "paired" in text]


@pytest.mark.rule("HOM-4", "HOM-29")
def test_a_sealed_briefing_is_not_on_the_page():
    page = read_out(Table(**listed({"briefing": "Muster"}, {"briefing": "Ambush"})))
    assert ("Muster" in page, "Ambush" in page) == (True, False)


@pytest.mark.rule("HOM-29")
@pytest.mark.parametrize(
    ("english", "french"),
    [
        (
            "When a player wins, give 3 points to the player, give 1 glory to the player’s team and take the stake.",
            "Quand un joueur gagne, donner 3 points au joueur, donner 1 gloire à l’équipe du joueur et prendre "
            "l’enjeu.",
        ),
        (
            "When a player plays, give D6 spies to the player and give 1 crown to the player for every 10 points "
            "scored.",
            "Quand un joueur joue, donner D6 espions au joueur et donner 1 couronne au joueur par tranche de 10 points "
            "marqués.",
        ),
        (
            "When a team reaches the level “Famed”, give 5 crowns to the team’s players and add 25 army points to the "
            "next game of each of the team’s players.",
            "Quand une équipe atteint le palier «\u00a0Illustre\u00a0», donner 5 couronnes aux joueurs de l’équipe et "
            "ajouter 25 points d’armée à la prochaine partie de chaque joueur de l’équipe.",
        ),
        ("Each player may have it once a round.", "Chaque joueur peut l’obtenir une fois par manche."),
    ],
)
def test_the_system_reads_as_sentences_in_both_languages(english, french):
    table = Table(**SYSTEM)
    assert (english, french) in zip(read_out(table), read_out(table, FRENCH), strict=True)
