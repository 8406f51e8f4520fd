import pytest

from fanion.engine import phrase, say
from fanion.engine.basics.wording import CORE_LOCALE, Wording, catalogue
from fanion.simulation.conformance.messages import untranslated


def test_every_message_outside_the_rulesets_exists_in_french():
    assert untranslated(CORE_LOCALE.parent, catalogue(CORE_LOCALE, "fr")) == []


@pytest.mark.parametrize(
    ("language", "n", "text"),
    [("en", 0, "0 players"), ("en", 1, "1 player"), ("fr", 0, "0 joueur"), ("fr", 2, "2 joueurs")],
)
def test_plurals_follow_the_language(language, n, text):
    assert Wording(language)(say("{n:# player|# players}", n=n)) == text


@pytest.mark.parametrize(
    ("name", "text"), [("Oriane", "Les ordres d’Oriane sont donnés."), ("Yann", "Les ordres de Yann sont donnés.")]
)
def test_french_elides_before_a_vowel(name, text):
    assert Wording("fr", names={"p1": name})(say("{who:seat}’s orders are in.", who="p1")) == text


def test_a_moment_is_worded_in_the_campaigns_zone():
    first_of_july_in_paris = 1_782_856_800
    assert Wording("en", zone="Europe/Paris").moment(first_of_july_in_paris) == "Wednesday 1 July, 00:00"
    assert Wording("fr", zone="Europe/Paris").moment(first_of_july_in_paris).startswith("mercredi 1er juillet")


def test_a_name_with_braces_stays_text_and_a_phrase_falls_back():
    assert Wording("fr")(say("{a} {b}", a="{b}", b={"en": "only"})) == "{b} only"
    assert Wording("fr")(say("{a}", a=phrase("Night", "Nuit"))) == "Nuit"
