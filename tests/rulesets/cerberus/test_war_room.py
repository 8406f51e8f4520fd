import pytest

from fanion.engine.parts.war_room import tabled
from fanion.rulesets.cerberus import RULESET
from fanion.testing import refused
from tests.rulesets.cerberus.table import IMPERIUM, RUIN, Table, at, flags, landing

SPREAD = {"alpha": "alpha-C4", "beta": "beta-A2"}
"""A lawful manoeuvre for Ruin."""


def proposals(table, seat):
    view = table.game.view(seat)
    return list(tabled(view, RULESET.counsel(view)))


@pytest.mark.rule("CER-3")
def test_a_proposal_made_ahead_waits_for_the_camps_place_and_the_warmasters_word(manoeuvre):
    table = manoeuvre()
    table.answer("p4", "propose", "expand", **SPREAD, note="South first")
    assert [entry.proposal.note for entry in proposals(table, "p3")] == ["South first"]
    assert not table.asked("p3", "adopt")
    table.answer("p1", "expand", alpha="alpha-A3", gamma="gamma-B3")
    assert table.held(RUIN) == at("alpha-C3 beta-B1")
    assert not table.asked("p4", "adopt")
    table.answer("p3", "adopt")
    assert table.held(RUIN) == at("alpha-C3 C4 beta-B1 A2")
    assert table.waiting_for() == ["p5"]


@pytest.mark.rule("CER-3", "CER-9")
def test_an_unlawful_move_cannot_be_proposed(manoeuvre):
    with refused("CER-9"):
        manoeuvre().answer("p4", "propose", "expand", **SPREAD | {"alpha": "alpha-A4"})


@pytest.mark.rule("CER-3")
def test_a_proposal_goes_stale_when_an_earlier_camp_takes_its_hex(manoeuvre):
    table = manoeuvre()
    table.answer("p4", "propose", "expand", **SPREAD)
    table.answer("p1", "expand", alpha="alpha-C4", gamma="gamma-B3")
    assert [entry.outcome.rule for entry in proposals(table, "p3")] == ["CER-9"]
    assert not table.asked("p3", "adopt")
    table.answer("p4", "propose", "expand", **SPREAD | {"alpha": "alpha-D2"})
    table.answer("p3", "adopt")
    assert table.held(RUIN, "alpha") == at("alpha-C3 D2")


@pytest.mark.rule("CER-3", "CER-9")
def test_an_adoption_plants_the_flags_that_its_preview_shows(manoeuvre):
    """Ruin is hemmed in on Alpha as p4 proposes. Then a landing frees one hex there."""
    table = manoeuvre(imperium="alpha-A2 A3 B3 B4", ruin="alpha-A4 beta-B1")
    table.answer("p4", "propose", "expand", beta="beta-A2")
    table.answer("p1", "expand", alpha="alpha-B2")
    table.answer("p1", "land", **landing("alpha-A3", "gamma-B3"))
    shown = set(table.preview("p3", "adopt").marks)
    table.answer("p3", "adopt")
    assert table.held(RUIN) - at("alpha-A4 beta-B1") == shown


@pytest.mark.rule("CER-3")
def test_a_new_warmaster_inherits_the_proposals(manoeuvre):
    table = manoeuvre()
    table.answer("p3", "propose", "expand", **SPREAD)
    table.answer("p1", "expand", alpha="alpha-A3", gamma="gamma-B3")
    table.organise("warmaster", warmaster="p4")
    assert not table.asked("p3", "adopt")
    table.answer("p4", "adopt")
    assert table.holder("alpha-C4") == RUIN


@pytest.mark.rule("CER-3")
def test_the_warmaster_may_overrule_a_proposal_which_does_not_outlive_its_turn(manoeuvre):
    table = manoeuvre()
    table.answer("p2", "propose", "expand", alpha="alpha-A4", gamma="gamma-B3")
    table.answer("p1", "expand", alpha="alpha-A3", gamma="gamma-B3")
    table.end_turn()
    assert table.holder("alpha-A4") is None
    assert proposals(table, "p1") == []


@pytest.mark.rule("CER-3", "CER-7")
def test_starting_flags_can_be_proposed():
    table = Table().muster()
    table.answer("p2", "propose", **flags("beta-B2 B1 B3 A2 A3"))
    table.answer("p1", "adopt")
    assert table.held(IMPERIUM) == at("beta-B2 B1 B3 A2 A3")


@pytest.mark.rule("CER-3", "CER-11")
def test_a_landing_can_be_proposed(manoeuvre):
    table = manoeuvre(imperium="alpha-A2 A3")
    table.answer("p2", "propose", "land", **landing("alpha-A3", "beta-B3"))
    table.answer("p1", "adopt")
    assert table.held(IMPERIUM) == at("alpha-A2 beta-B3")


@pytest.mark.rule("CER-3", "CER-12", "CER-13")
def test_a_challenge_and_a_counter_attack_can_be_proposed(combat):
    table = combat()
    table.answer("p4", "propose", "challenge", target="beta-B2")
    table.challenge()
    table.answer("p3", "adopt")
    assert (table.battles[1].place, table.battles[1].attackers) == ("beta-B2", ["p4"])
    table.fight((1, 2), "alpha")
    table.answer("p4", "propose", "counter", hex="alpha-B3")
    table.answer("p3", "adopt")
    assert table.holder("alpha-B3") == RUIN
