import pytest

from fanion.engine import HOUR, ORGANISER, Refusal, Stage
from fanion.engine.organiser.from_paper import PUBLISH
from fanion.rulesets.cerberus import RULESET
from fanion.rulesets.cerberus.state import Phase
from fanion.testing import refused
from tests.rulesets.cerberus.table import CAMPS, IMPERIUM, PROPHETS, RUIN, Table, at, landing, places

PORT = "alpha-A2 A3 B3 gamma-B2"


def hexes(holder, listing):
    return {"holder": holder} | {f"hex{n}": place for n, place in enumerate(places(listing), 1)}


def step(ruling, **answer):
    return {"decision": f"ruling/{ruling}", "answer": answer}


def sums(table, key):
    return [(s.holder, s.terms, s.balance) for event in table.told(key) for s in event.sums]


def scores(game):
    rows = {row.seat: row for row in game.standings(ORGANISER)}
    return tuple(rows[camp].figures["pc"] for camp in CAMPS)


def carry(table):
    table.organise("unplayed", ending="carried")
    table.organise("end", then="turn", short=True)


@pytest.mark.rule("CER-31", "CER-5")
def test_several_hexes_change_hands_at_once_and_a_mystery_shows_only_afterwards(combat):
    table = combat()
    answer = hexes(PROPHETS, "alpha-C3 C5 A2 C3")
    preview = table.read(table.preview(ORGANISER, "flags", **answer))
    assert "2 → 7" in preview and "2 → 1" in preview and "Vault" not in preview
    table.organise("flags", **answer)
    table.organise("flags", **hexes("none", "alpha-B2 C1"))
    table.end_turn()
    assert table.held(PROPHETS, "alpha") == at("alpha-C3 C5 A2")
    assert (table.holder("alpha-C1"), table.pc()) == (None, (2, 1, 5 + 2 + 4))


@pytest.mark.rule("CER-31", "CER-14")
@pytest.mark.parametrize("place", ["beta-B1", "beta-B2", "alpha-A2"])
def test_no_ruling_touches_a_battles_hexes_or_its_spaceport(combat, place):
    table = combat(imperium=PORT)
    table.challenge(target="beta-B1")
    with refused("CER-14"):
        table.organise("flags", **hexes("none", place))
    with refused("CER-14"):
        table.organise("objective", hex=place, kind="shield")


@pytest.mark.rule("CER-31", "CER-9")
def test_a_ruling_that_fills_the_last_open_hex_does_not_hold_up_the_manoeuvre(manoeuvre):
    table = manoeuvre(imperium="")
    assert table.asked("p1", "foothold")
    table.organise("flags", **hexes(RUIN, " ".join(table.world.places)))
    assert not table.asked("p1", "foothold") and table.world.phase is Phase.COMBAT


@pytest.mark.rule("CER-31", "CER-18")
def test_major_victories_and_a_penalty_count_at_every_tally(combat):
    table = combat()
    assert "3 → 6" in table.read(table.preview(ORGANISER, "score", camp=IMPERIUM, majors=4, extra=-1))
    table.organise("score", camp=IMPERIUM, majors=4, extra=-1)
    table.end_turn()
    table.end_turn()
    assert table.world.scores[IMPERIUM].history == [6, 6]
    assert "For rulings" in table.page("p1", IMPERIUM)


@pytest.mark.rule("CER-31", "CER-18")
def test_banked_pc_are_set_with_a_sum(combat):
    table = combat(banked=True)
    table.end_turn()
    table.organise("score", camp=RUIN, pc=10)
    table.end_turn()
    assert sums(table, "ruled.pc") == [(RUIN, [("term.ruled", 8)], 10)]
    assert table.world.scores[RUIN].history == [10, 12]


@pytest.mark.rule("CER-31", "CER-21")
def test_a_record_leaves_this_turns_secret_pvp_to_the_tally(duel):
    table = duel()
    table.fight((5, 3), pvp=2)
    with refused("CER-31"):
        table.organise("record", seat="p1", wins=2)
    with pytest.raises(Refusal, match="Nothing has changed"):
        table.organise("record", seat="p1", battles=1)
    table.organise("record", seat="p1", pvp=7, battles=4, wins=3)
    assert sums(table, "ruled.pvp") == [("p1", [("term.ruled", 7)], 7)]
    table.end_turn()
    assert table.pvp() == {"p1": 9}


@pytest.mark.rule("CER-29")
@pytest.mark.parametrize(
    ("ending", "holder", "again"),
    [("not_scheduled", RUIN, True), ("unreported", RUIN, False), ("defender_absent", IMPERIUM, False)],
)
def test_an_assault_that_is_not_played(combat, ending, holder, again):
    table = combat(imperium=PORT)
    table.challenge(target="beta-B1")
    assert not table.asked(ORGANISER, "award")
    table.organise("unplayed", ending=ending)
    assert (table.holder("beta-B1"), "alpha-A2" not in table.world.round.used) == (holder, again)
    assert not table.battles and not table.world.round.played


@pytest.mark.rule("CER-29", "CER-14")
def test_a_carried_battle_is_fought_next_turn_and_keeps_its_lock(duel):
    table = duel()
    table.organise("unplayed", ending="carried")
    assert table.waiting_for() == ["p3", "p4"]
    with refused("CER-29"):
        table.organise("unplayed", ending="carried")
    table.wait(hours=30 * 24)
    table.end_turn()
    assert (table.when, table.battle.due) == ((2, Phase.MANOEUVRE), table.game.now + 14 * 24 * HOUR)
    assert "alpha-B2" in table.marked("locked")
    table.fight((10, 3))
    assert (table.holder("alpha-C3"), table.world.round.played, table.battles) == (IMPERIUM, ["p1", "p3"], [])


@pytest.mark.rule("CER-29", "CER-11")
def test_no_landing_lifts_a_flag_from_a_carried_battle(combat):
    table = combat(imperium=PORT)
    table.challenge(way="ground")
    carry(table)
    while not table.asked("p1", "land"):
        table.wait(hours=48)
    with refused("CER-14"):
        table.answer("p1", "land", **landing("alpha-B3", "gamma-C3"))
    assert table.options("p1", "land", "from1", flags="1") == at("alpha-A2 A3")


@pytest.mark.rule("CER-29", "CER-16")
def test_a_carried_assault_keeps_its_spaceport_and_is_cancelled_by_the_end(combat):
    table = combat(imperium=PORT)
    table.challenge(target="beta-B1")
    carry(table)
    assert table.world.round.used == ["alpha-A2"]
    table.skip_manoeuvre()
    assert not table.asked(ORGANISER, "end")
    table.organise("unplayed", ending="carried")
    table.end_turn("end")
    assert table.game.over and [battle.stage for battle in table.archive] == [Stage.CANCELLED]


@pytest.mark.rule("CER-29")
def test_a_carried_battle_that_is_reported_early_holds_up_the_tally_and_cannot_be_carried_in_dispute(duel):
    table = duel()
    table.organise("unplayed", ending="carried")
    table.report("p1", (5, 3))
    assert not table.asked(ORGANISER, "end")
    table.answer("p3", "confirm", verdict="dispute", reason="It was 3 all")
    with refused("CER-29"):
        table.organise("unplayed", ending="carried")


@pytest.mark.rule("CER-29", "CER-21")
def test_a_stand_in_reports_and_the_pvp_go_to_the_player_whose_objective_is_secret(combat):
    table = combat()
    table.describe("p1", secret=True)
    table.challenge()
    assert table.options("p1", "substitute", "who") == {"p2", "p5", "p6"}
    table.answer("p1", "substitute", who="p5")
    table.answer("p3", "substitute", agree="yes")
    with refused("CER-21"):
        table.report("p5", (3, 5))
    table.report("p5", (5, 3), pvp=2)
    table.answer("p3", "confirm")
    table.end_turn()
    assert (table.holder("alpha-C3"), table.pvp()) == (IMPERIUM, {"p1": 2})


@pytest.mark.rule("CER-29", "CER-12")
def test_a_stand_in_goes_when_their_player_is_replaced(duel):
    table = duel()
    table.answer("p1", "substitute", who="p5")
    table.answer("p3", "substitute", agree="yes")
    table.answer("p1", "terms", players=["p2"])
    assert (table.battle.seats, table.battle.stand_ins) == (("p2", "p3"), {})


@pytest.mark.rule("CER-30", "CER-22")
def test_a_warmaster_who_leaves_hands_on_the_camp_and_the_battle(duel):
    table = duel()
    table.organise("record", seat="p1", pvp=9)
    table.organise("retire", seat="p1")
    assert (table.warmaster(IMPERIUM), table.battle.attackers) == ("p2", ["p2"])
    with refused("CER-30"):
        table.organise("retire", seat="p2")
    table.fight((5, 3), pvp=1)
    table.end_turn("end")
    assert table.told("campaign.ended")[0].args["other"] == ["p2"]
    assert table.game.wording()(RULESET.ladder(table.game.view())[0].note) == "Lord p1 · has left"


@pytest.mark.rule("CER-30", "CER-6")
def test_the_neutrals_get_another_player(combat):
    table = combat(imperium="alpha-C2")
    table.challenge(target="alpha-C1", by=None)
    table.organise("neutrals", player="p4")
    table.organise("retire", seat="p4")
    assert table.options(ORGANISER, "neutrals", "player") == {"p3", "p5", "p6", ORGANISER}


@pytest.mark.rule("CER-30", "CER-7")
def test_set_up_waits_for_nobody_who_has_left():
    table = Table()
    for seat in ("p1", "p2", "p3", "p4", "p5"):
        table.describe(seat)
    table.organise("retire", seat="p6")
    table.answer("p1", "share", p2=2)
    table.organise("retire", seat="p2")
    assert [decision.id for decision in table.game.waiting()] == ["set-up/imperium/flags/5"]


@pytest.mark.rule("CER-17")
def test_time_spent_live_does_not_end_the_rounds_of_challenges(duel):
    table = duel()
    table.abstain()
    ends = table.world.round.ends
    table.organise("pace")
    table.wait(hours=40 * 24)
    table.fight((3, 3))
    assert table.world.round.number == 2
    table.organise("pace")
    assert table.world.round.ends == ends + 40 * 24 * HOUR


@pytest.mark.rule("CER-18")
def test_a_house_rule_changes_from_now_on(combat):
    table = combat()
    table.organise("settings", hex_pc=2)
    table.end_turn()
    assert table.pc() == (6, 4, 4)


POSITION = [
    step("flags", **hexes(IMPERIUM, "alpha-C5 C1 B3")),
    step("flags", **hexes(RUIN, "delta-B1 B2 B3 A2 A3")),
    step("flags", **hexes(PROPHETS, "beta-B2")),
    step("score", camp=PROPHETS, majors=2),
    step("record", seat="p5", pvp=6, battles=3, wins=2),
]


@pytest.mark.rule("CER-31", "CER-1", "CER-5", "CER-8")
def test_a_campaign_is_taken_over_at_turn_4_and_its_mystery_comes_out_on_publishing():
    table = Table()
    table.organise("paper", number=4)
    assert (table.world.act, table.world.act_began, table.world.veiled) == (2, 4, [3])
    draft = table.game.drafted(POSITION)
    assert scores(draft) == (3 + 3, 5 + 3, 1 + 2)
    assert "alpha-C5" not in draft.view().world.sites
    assert "Vault" not in table.read(table.preview(ORGANISER, "publish", rulings=POSITION))
    table.organise("publish", rulings=POSITION)
    assert (table.when, table.pc(), table.pvp()) == ((4, Phase.MANOEUVRE), (6 + 4, 8, 3), {"p5": 6})
    assert table.world.round.order == [PROPHETS, RUIN, IMPERIUM]
    assert table.world.scores[RUIN].history == [None, None, 8]
    assert not table.asked(ORGANISER, "paper")
    table.describe("p5", ambition="1")
    table.skip_manoeuvre()
    assert table.field(ORGANISER, "end", "then").initial == "turn"


@pytest.mark.rule("CER-31", "CER-5")
def test_the_paper_may_say_what_a_mystery_was_and_what_was_banked():
    table = Table(banked=True)
    table.organise("paper", number=4, act=3, act_began=3)
    more = [step("objective", hex="alpha-C5", kind="spaceport", pc=1), step("score", camp=RUIN, pc=20)]
    table.organise("publish", rulings=POSITION + more)
    assert (table.world.act_began, table.world.veiled, table.pc()) == (3, [], (0, 20, 0))
    assert not table.told("mystery.revealed")
    table.end_turn()
    assert table.pc() == (3 + 3 + 1, 20 + 8, 1 + 2)


@pytest.mark.rule("CER-31")
def test_a_draft_starts_from_an_empty_map_and_cannot_be_published_so():
    table = Table().muster()
    table.wait(hours=48)
    with pytest.raises(Refusal, match="from 1 to 2"):
        table.organise("paper", number=2, act=3)
    table.organise("paper", number=1)
    with refused("CER-31"):
        table.game.submit(ORGANISER, PUBLISH, {"rulings": []})
    table.organise("publish", rulings=POSITION[2:3])
    assert (table.when, table.pc(), table.held(IMPERIUM)) == ((1, Phase.MANOEUVRE), (0, 0, 0), set())


@pytest.mark.rule("CER-1")
def test_shortening_an_act_to_its_present_turn_says_so(combat):
    table = combat(turn=2)
    assert "This is turn 2 of the act" in table.read(table.preview(ORGANISER, "settings", turns_per_act=1))
