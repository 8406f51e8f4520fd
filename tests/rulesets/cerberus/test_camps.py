import pytest

from fanion.engine import ORGANISER
from fanion.rulesets.cerberus.state import Approval, Command, Phase
from fanion.testing import refused
from tests.rulesets.cerberus.table import CAMPS, IMPERIUM, PROPHETS, RUIN, Table, flags

SPECIAL = {"name": "Old Hero", "distinction": "special", "detail": "Never retreats."}


def sizes(table):
    return [len(table.game.view().members(camp)) for camp in CAMPS]


@pytest.mark.rule("CER-3")
def test_seats_are_shared_evenly_or_as_the_organiser_says():
    assert sizes(Table(7)) == [3, 2, 2]
    table = Table(7, camp_sizes=[1, 4, 2])
    assert sizes(table) == [1, 4, 2]
    assert [table.warmaster(camp) for camp in CAMPS] == ["p1", "p2", "p6"]
    with refused(None):
        Table(7, camp_sizes=[2, 2, 2])


@pytest.mark.rule("CER-2")
def test_everyone_reads_a_grand_warlords_name_factions_and_distinction():
    table = Table()
    allies = [{"faction": "Knights", "tie": "brothers"}, {"faction": "Corsairs", "tie": "convenience"}]
    table.describe("p1", name="Vex", faction="Marines", secondaries=allies, distinction="stat", detail="Toughness 5")
    page = table.page("p5", "p1")
    assert all(fact in page for fact in ("Vex", "Marines", "Knights", "Corsairs", "Toughness 5"))


@pytest.mark.rule("CER-2")
@pytest.mark.parametrize(
    "flaw", [{"name": " "}, {"faction": ""}, {"detail": ""}, {"secondaries": [{"faction": "Orks", "tie": "desperate"}]}]
)
def test_a_grand_warlord_needs_a_name_a_faction_a_distinction_and_lawful_allies(flaw):
    with refused(None):
        Table().describe("p1", **flaw)


@pytest.mark.rule("CER-2")
def test_set_up_waits_for_every_grand_warlord_unless_the_organiser_starts():
    table = Table()
    table.describe("p1")
    table.wait(hours=1000)
    assert table.waiting_for() == ["p2", "p3", "p4", "p5", "p6"]
    table.organise("start")
    assert table.when == (0, Phase.SET_UP)
    assert table.asked("p2", "warlord")


@pytest.mark.rule("CER-2", "CER-24")
def test_a_special_character_takes_the_field_only_once_approved_and_keeps_their_trait(duel):
    table = duel(usual_points=2000)
    table.describe("p1", **SPECIAL)
    assert not table.asked("p1", "lead")
    assert not table.asked("p1", "approval")
    table.organise("approval", approval="given")
    table.answer("p1", "lead", command=Command.PRESENT.value)
    sheet = table.sheet("p3", side=IMPERIUM)
    assert "Never retreats." in sheet
    assert table.game.view().settings.ambitions[0].trait["en"] not in sheet


@pytest.mark.rule("CER-2")
def test_a_refused_character_stays_away(duel):
    table = duel(usual_points=2000)
    table.describe("p1", **SPECIAL)
    table.organise("approval", approval="refused")
    assert not table.asked("p1", "lead")
    assert "Never retreats." not in table.sheet()


@pytest.mark.rule("CER-2")
def test_an_approval_does_not_carry_over_to_another_character():
    table = Table()
    table.describe("p1", **SPECIAL)
    table.organise("approval", approval="given")
    table.describe("p1", **SPECIAL, secret=True)
    assert table.world.players["p1"].warlord.approval is Approval.GIVEN
    table.describe("p1", **SPECIAL | {"name": "Greater Hero"})
    assert table.world.players["p1"].warlord.approval is Approval.ASKED


@pytest.mark.rule("CER-3")
def test_the_warmaster_alone_takes_the_map_decisions_and_may_hand_them_over(manoeuvre):
    table = manoeuvre()
    assert table.waiting_for() == ["p1"]
    assert not table.asked("p2", "expand")
    table.answer("p1", "warmaster", warmaster="p2")
    assert table.waiting_for() == ["p2"]
    assert not table.asked("p1", "expand")


@pytest.mark.rule("CER-3")
def test_more_than_half_the_camp_replaces_its_warmaster():
    table = Table(6, camp_sizes=[4, 1, 1])
    for seat in ("p2", "p3", "p3"):
        table.answer(seat, "warmaster", warmaster="p2")
    assert table.warmaster(IMPERIUM) == "p1"
    table.answer("p4", "warmaster", warmaster="p2")
    assert table.warmaster(IMPERIUM) == "p2"


@pytest.mark.rule("CER-3")
def test_the_organiser_replaces_a_warmaster_but_a_camp_cannot_crown_an_enemy():
    table = Table()
    with refused(None):
        table.answer("p1", "warmaster", warmaster="p4")
    table.organise("warmaster", warmaster="p4")
    assert [table.warmaster(camp) for camp in CAMPS] == ["p1", "p4", "p5"]


@pytest.mark.rule("CER-2")
def test_a_seat_added_before_set_up_is_waited_for():
    table = Table(3)
    table.organise("seat", camp=RUIN)
    for seat in ("p1", "p2", "p3"):
        table.describe(seat)
    assert table.waiting_for() == ["p4"]
    assert sizes(table) == [1, 2, 1]


@pytest.mark.rule("CER-2", "CER-7")
def test_a_seat_added_during_set_up_can_be_given_flags():
    table = Table(3).muster()
    table.organise("seat", camp=IMPERIUM)
    table.answer("p1", "share", p4=1)
    table.answer("p4", "flags", **flags("beta-B2"))
    assert table.held(IMPERIUM) == {"beta-B2"}


@pytest.mark.rule("CER-2", "CER-3")
def test_a_seat_added_during_a_manoeuvre_joins_the_war_room_and_holds_nothing_up(manoeuvre):
    table = manoeuvre()
    table.organise("seat", camp=PROPHETS)
    assert table.asked("p7", "propose", "expand")
    assert table.waiting_for() == ["p1"]


@pytest.mark.rule("CER-2", "CER-12", "CER-21")
def test_a_seat_added_during_combat_fights_with_a_rolled_trait_and_for_no_pvp(combat):
    table = combat()
    table.challenge(by=None)
    table.organise("seat", camp=RUIN)
    table.answer("p7", "take-up")
    assert not table.asked("p7", "lead")
    with refused(None):
        table.report("p7", (1, 2), pvp=1)
    table.fight((1, 2))
    assert table.world.players["p7"].wins == 1


@pytest.mark.rule("CER-2", "CER-22")
def test_a_seat_can_be_added_at_the_tally_but_not_after_the_end(combat):
    table = combat()
    table.abstain()
    table.organise("seat", camp=PROPHETS)
    table.end_turn("end")
    assert sizes(table) == [2, 2, 3]
    assert table.game.over
    assert not table.asked(ORGANISER, "seat")
    assert not table.game.decisions("p7")
