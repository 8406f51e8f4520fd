import pytest

from fanion.rulesets.cerberus.state import Phase
from fanion.testing import refused
from tests.rulesets.cerberus.table import CAMPS, IMPERIUM, PROPHETS, RUIN, Table, at, flags, planet, system

NO_START = at("alpha-A2 C1 C5 E4 E3 D3 D4")


@pytest.fixture
def table():
    return Table().muster()


@pytest.mark.rule("CER-7")
def test_each_warmaster_in_turn_places_five_flags_on_any_revealed_planets(table):
    starts = {"p1": "alpha-B2 B3 beta-B2 gamma-B1 B2", "p3": "alpha-C3 C2 D2 D1 E2", "p5": "beta-B1 C2 C3 B3 A3"}
    for seat, listing in starts.items():
        assert (table.when, table.waiting_for()) == ((0, Phase.SET_UP), [seat])
        table.answer(seat, "flags", **flags(listing))
    assert [table.held(camp) for camp in CAMPS] == [at(listing) for listing in starts.values()]
    assert table.when == (1, Phase.MANOEUVRE)


@pytest.mark.rule("CER-7")
def test_the_order_of_placement_is_rolled():
    table = Table(dice={"set-up/order/1": 3, "set-up/order/2": 2}).muster()
    assert table.world.round.order == [PROPHETS, RUIN, IMPERIUM]
    assert table.waiting_for() == ["p5"]


@pytest.mark.rule("CER-7", "CER-1", "CER-6")
@pytest.mark.parametrize(
    ("listing", "rule"),
    [
        ("beta-B2 B1 B3 A2 alpha-A2", "CER-7"),
        ("beta-B2 B1 B3 A2 alpha-C5", "CER-7"),
        ("beta-B2 B1 B3 A2 alpha-D3", "CER-7"),
        ("beta-B2 B1 B3 A2 alpha-C1", "CER-6"),
        ("beta-B2 B1 B3 A2 B2", "CER-7"),
        ("beta-B2 B1 B3 gamma-B1 B3", "CER-7"),
        ("beta-B2 B1 B3 A2 delta-B2", None),
        ("beta-B2 B1 B3 A2", None),
        ("beta-B2 B1 B3 A2 A3 C2", None),
    ],
    ids=["objective", "mystery", "shielded", "garrison", "twice", "apart", "veiled", "four", "six"],
)
def test_an_unlawful_start_is_refused(table, listing, rule):
    with refused(rule):
        table.answer("p1", "flags", **flags(listing))


@pytest.mark.rule("CER-7", "CER-10")
def test_ruin_too_starts_off_objectives_shields_and_other_flags(table):
    table.answer("p1", "flags", **flags("beta-B2 B1 B3 A2 A3"))
    assert table.options("p3", "flags", "flag1") == set(table.world.places) - NO_START - table.held(IMPERIUM)


@pytest.mark.rule("CER-7")
def test_shared_flags_still_form_one_group(table):
    table.answer("p1", "share", p2=2)
    assert table.waiting_for() == ["p1", "p2"]
    table.answer("p2", "flags", **flags("alpha-A3 A4"))
    with refused("CER-7"):
        table.answer("p1", "flags", **flags("alpha-D1 D2 E2"))
    table.answer("p1", "flags", **flags("alpha-B2 C3 beta-B2"))
    assert (len(table.held(IMPERIUM)), table.waiting_for()) == (5, ["p3"])


@pytest.mark.rule("CER-7")
def test_a_warmaster_shares_out_no_more_than_five_flags():
    table = Table(9).muster()
    with refused("CER-7"):
        table.answer("p1", "share", p2=3, p3=3)
    table.answer("p1", "share", p2=3, p3=2)
    assert table.waiting_for() == ["p2", "p3"]


@pytest.mark.rule("CER-7", "CER-3")
def test_a_change_of_warmaster_loses_no_shared_flag(table):
    table.answer("p1", "share", p2=2)
    table.answer("p1", "warmaster", warmaster="p2")
    table.answer("p2", "flags", **flags("beta-B2 B1 B3 A2 A3"))
    assert table.waiting_for() == ["p3"]


@pytest.mark.rule("CER-7")
def test_a_placement_that_leaves_the_rest_impossible_is_refused():
    strip = planet("Alpha", hexes=[f"A{n}" for n in range(1, 7)])
    table = Table(systems=[system("Prima", 1, strip)], starting_flags=2).muster()
    with refused("CER-7"):
        table.answer("p1", "flags", **flags("alpha-A2 A3"))
    table.answer("p1", "flags", **flags("alpha-A3 A4"))
    table.wait_for(Phase.COMBAT)
    assert [len(table.held(camp)) for camp in CAMPS] == [2, 2, 2]


@pytest.mark.rule("CER-7", "CER-3")
def test_after_48_hours_of_silence_the_flags_are_placed_lawfully(table):
    table.answer("p1", "share", p2=2)
    table.wait(hours=48, seconds=-1)
    assert not table.held(IMPERIUM)
    table.wait(seconds=1)
    assert (len(table.held(IMPERIUM)), table.waiting_for()) == (5, ["p3"])
    assert not table.held(IMPERIUM) & NO_START


@pytest.mark.rule("CER-7")
def test_a_sub_sector_with_just_enough_room_is_accepted():
    """Ten each: Alpha and Gamma's lone E2; the rest of Gamma and two of Delta; Beta and the rest of Delta."""
    shapes = {
        "Alpha": "B1 C2 C5 D1 D3 D4 E2 E3 E4",
        "Beta": "A2 A3 B1 B3 C2 C3",
        "Gamma": "A2 A4 B2 B3 B4 C1 C2 C5 E2",
        "Delta": "A2 A3 B1 B2 B3 C3",
    }
    charts = [planet(name, hexes=cells.split()) for name, cells in shapes.items()]
    table = Table(systems=[system("Prima", 1, *charts)], starting_flags=10).muster()
    table.wait_for(Phase.COMBAT)
    assert [len(table.held(camp)) for camp in CAMPS] == [10, 10, 10]
