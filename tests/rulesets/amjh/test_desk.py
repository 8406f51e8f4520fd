"""The organiser's desk: rulings under fog, unplayed battles, late joiners, retirements, and taking over from paper."""

import pytest

from fanion.engine import HOUR, ORGANISER, Refusal, Stage, Viewer
from fanion.engine.organiser.from_paper import PUBLISH
from fanion.rulesets.amjh import RULESET
from fanion.rulesets.amjh.state import Phase
from fanion.testing import refused
from tests.rulesets.amjh.table import DEAD, GEARS, HEAVY, LIGHT, Table, bare, listed

AS_P1 = Viewer("p1", organiser=True, proxy=True)


def rule(table, what, who=ORGANISER, **answer):
    table.answer(who, "ruling", f"ruling/{what}", **answer)


def figures(table, who, kind, on="", **answer):
    return [table.words(line.figure) for line in table.preview(who, kind, on, **answer).lines if line.figure]


def sectors(*places):
    return [{"place": place} for place in places]


# Rulings


def test_a_score_is_set_with_its_sum_and_earns_no_pr(campaign):
    table = campaign()
    table.record(p1=(3, 4))
    assert figures(table, ORGANISER, "score", seat="p1", vp=5, op=8) == ["3 → 5", "4 → 8", "75.0 → 62.5"]
    rule(table, "score", seat="p1", vp=5, op=8)
    (event,) = table.told("ruled.score", to="p4")
    assert [(s.terms, s.balance) for s in event.sums] == [([("term.ruled", 2)], 5), ([("term.ruled", 4)], 8)]
    table.reach_logistics()
    assert (table.score("p1"), table.pr("p1")) == ((5, 8), 5)


def test_bases_are_given_and_cleared_several_at_a_time(campaign):
    table = campaign()
    rule(table, "bases", holder="p1", places=sectors("A1", "B2", "C3"))
    rule(table, "bases", holder="p3", places=sectors("C3"))
    rule(table, "bases", holder="nobody", places=sectors("A1"))
    assert table.world.bases == {"B2": "p1", "C3": "p3"}


@pytest.mark.parametrize(
    ("how", "shown", "left"), [("set", "9", 9), ("add", "9 more", 16), ("take", "9 fewer, or 0", 0)]
)
def test_a_stock_is_ruled_on_blind_and_only_its_owner_gets_the_sum(campaign, how, shown, left):
    table = campaign()
    table.stock("p1", 7)
    for organiser in (ORGANISER, Viewer("p2", organiser=True)):
        assert figures(table, organiser, "pr", seat="p1", how=how, pr=9) == [f"hidden → {shown}"]
    assert figures(table, Viewer("p1", organiser=True), "pr", seat="p1", how=how, pr=9) == [f"7 → {left}"]
    rule(table, "pr", seat="p1", how=how, pr=9)
    assert table.pr("p1") == left
    (event,) = table.told("ruled.pr_told", to="p1")
    assert event.sums[0].terms == [("term.ruled", left - 7)]
    for who in ("p2", "p3", ORGANISER):
        assert table.told("ruled.pr", to=who)
        assert not table.told("ruled.pr_told", to=who)


def test_an_army_gains_tv_unseen_and_keeps_its_list_or_is_set_and_loses_it(campaign):
    table = campaign(p1=listed("B2"))
    answer = {"seat": "p1", "number": "1", "how": "add", "tv": 120}
    assert figures(table, ORGANISER, "army", **answer) == ["hidden → 120 more", "Unchanged"]
    rule(table, "army", **answer)
    assert (table.tvs("p1"), list(table.groups("p1"))) == ([620], ["Gears", "Support"])
    assert [bool(table.told("ruled.army_told", to=who)) for who in ("p2", "p3", ORGANISER)] == [True, False, False]
    rule(table, "army", seat="p1", number="1", tv=900, pl="3")
    assert (table.tvs("p1"), table.groups("p1"), table.armies("p1")[1].pl) == ([900], {}, 3)


def test_an_army_is_added_wiped_out_brought_back_and_removed(campaign):
    table = campaign()
    with refused("AMJ-21"):
        rule(table, "disband", army="p1-army1")
    rule(table, "army", seat="p1", number="2", tv=400, place="B1")
    assert (table.places("p1"), table.tvs("p1")) == (["A2", "B1"], [1500, 400])
    with refused("AMJ-21"):
        rule(table, "army", seat="p1", number="2", tv=0)
    rule(table, "army", seat="p1", number="2", tv=0, lost=400)
    assert table.places("p1") == ["A2", None]
    rule(table, "army", seat="p1", number="2", how="add", tv=50, place="A1")
    rule(table, "disband", army="p1-army1")
    assert (table.places("p1"), table.tvs("p1")) == (["A1"], [50])


def test_a_list_written_twice_from_the_same_tv_doubles_no_id(campaign):
    table = campaign()
    table.answer("p1", "list", groups=[GEARS])
    rule(table, "army", seat="p1", number="1", how="add", tv=225)
    table.answer("p1", "list", groups=[GEARS])
    assert len({model.id for model in table.armies("p1")[1].models}) == 6


def test_models_are_ruled_on_only_from_a_seat_that_was_opened(campaign):
    table = campaign(p1=listed("B2"))
    assert not any(table.asked(who, "models") for who in (ORGANISER, Viewer("p3", organiser=True), AS_P1, "p1"))
    table.organise("open", seats=["p1"])
    hits = table.annex("p1", {"Hunter 1": DEAD, "Scout": LIGHT})
    rule(table, "models", AS_P1, **hits, struck=[table.models("p1")["Grizzly"].id])
    assert (table.damage("p1"), table.tvs("p1")) == ({"Hunter 1": DEAD, "Scout": LIGHT}, [165])
    assert table.models("p1")["Scout"].survivor


def test_moving_an_army_voids_its_owners_sealed_orders(campaign):
    table = campaign()
    table.order("p1", "C2")
    rule(table, "position", army="p1-army1", place="A1")
    assert "p1" in table.waiting_for()
    table.wait(hours=96)
    assert table.places("p1") == ["A1"]


def test_extra_movement_points_serve_for_the_next_moves(campaign):
    table = campaign()
    rule(table, "moves", seat="p1", points=1)
    table.order("p1", "D2")
    table.hold()
    assert table.places("p1") == ["D2"]


def test_no_ruling_takes_an_army_out_of_a_battle_or_puts_one_in(duel):
    table = duel()
    for what, answer in [
        ("position", {"army": "p1-army1", "place": "A1"}),
        ("position", {"army": "p2-army1", "place": "C2"}),
        ("army", {"seat": "p3", "number": "1", "tv": 100}),
        ("disband", {"army": "p1-army1"}),
    ]:
        with refused("AMJ-8"):
            rule(table, what, **answer)


def test_an_objective_is_set_in_secret_or_as_fulfilled(campaign):
    table = campaign()
    rule(table, "objective", seat="p1", objective="2")
    assert (table.objective("p1").name["en"], table.world.players["p1"].objective) == ("Under new colours", None)
    rule(table, "objective", seat="p1", objective="1", fulfilled=True)
    assert table.world.players["p1"].bonus == 3


def test_a_changed_income_applies_from_now_on(campaign):
    table = campaign()
    table.end_turn()
    table.organise("settings", income=8)
    table.reach_logistics()
    assert table.pr("p1") == 13


# Battles that are not played


@pytest.mark.rule("AMJ-12")
@pytest.mark.parametrize(
    ("ending", "first", "second", "pr"),
    [
        ("attacker_absent", (0, 2), (1, 1), 10),
        ("defender_absent", (1, 1), (0, 2), 13),
        ("not_scheduled", (0, 0), (0, 0), 10),
        ("unreported", (0, 0), (0, 0), 10),
    ],
)
def test_each_ending_scores_as_stated_and_refunds_support(campaign, ending, first, second, pr):
    table = campaign()
    table.end_turn()
    table.stand("p1", "E2")
    table.engage()
    table.answer("p1", "support", points=2)
    table.organise("unplayed", ending=ending)
    assert (table.score("p1"), table.score("p3"), table.pr("p1")) == (first, second, pr)
    assert table.when == (2, Phase.LOGISTICS)


def test_an_endings_preview_does_not_give_a_pl_away(duel):
    table, organiser = duel(players=3, teams=3, p2=bare("A1")), Viewer("p2", organiser=True)
    shown = figures(table, organiser, "unplayed", ending="attacker_absent")
    assert shown == ["0 VP for the usual OP of their PL", "1 VP for 1 OP"]
    assert figures(table, ORGANISER, "unplayed", ending="attacker_absent")[0] == "0 VP for 2 OP"


def test_a_carried_battle_locks_its_armies_and_sector_and_is_fought_next_turn(duel):
    table = duel(p1=[listed("C2"), bare("B2", 1000)])
    table.answer("p1", "absence", player="p4")
    table.organise("unplayed", ending="carried")
    assert table.when == (1, Phase.LOGISTICS)
    with refused(None):
        table.spend("p3", unlisted={"army1": 10})
    table.spend("p1", unlisted={"army2": 10})
    table.spend("p3")
    assert not table.asked("p3", "reorganise")
    table.end_turn()
    assert (table.tvs("p1"), table.waiting_for()) == ([500, 1010], ["p1", "p2", "p4"])
    with refused("AMJ-12"):
        table.answer("p1", "orders", army2="C2")
    with refused(None):
        table.answer("p1", "orders", army1="C1")
    table.hold()
    assert (table.battle.id, table.battle.due) == ("t1/battle/C2", table.game.now + 21 * 24 * HOUR)
    table.report("p4", (2, 1), losses={"Scout": HEAVY}, player="p1")
    table.answer("p3", "confirm", own_nothing=True)
    assert (table.score("p1"), table.damage("p1"), table.pr("p1")) == ((2, 2), {"Scout": HEAVY}, 4 + 5 + 6)


def test_a_battle_is_not_carried_past_the_last_turn_or_once_it_is_played(duel):
    with refused("AMJ-1"):
        duel(turns=1).organise("unplayed", ending="carried")
    table = duel()
    table.report("p1", (2, 0))
    table.answer("p3", "confirm", verdict="dispute", reason="No", own_nothing=True)
    with refused("AMJ-15"):
        table.organise("unplayed", ending="carried")


@pytest.mark.parametrize(
    "cut", [lambda t: t.organise("end"), lambda t: (t.organise("settings", turns=1), t.end_turn())]
)
def test_a_carried_battle_is_cancelled_if_the_campaign_ends_first(duel, cut):
    table = duel()
    table.organise("unplayed", ending="carried")
    cut(table)
    assert (table.world.phase, table.battles, table.archive[0].stage) == (Phase.VERDICT, [], Stage.CANCELLED)


# Joining and leaving


def test_a_late_player_gives_orders_at_once_and_draws_an_objective_next_turn(campaign):
    table = campaign()
    with pytest.raises(Refusal):
        rule(table, "admit", team="east", place="A1")
    rule(table, "admit", team="east", place="E1")
    assert (table.places("p5"), table.tvs("p5"), table.objective("p5")) == (["E1"], [1500], None)
    assert "p5" in table.waiting_for()
    assert table.asked("p5", "list")
    table.end_turn()
    assert (table.pr("p5"), len(table.told("objective.dealt", to="p5"))) == (5, 1)


def test_seats_come_and_go_while_armies_are_built():
    table = Table()
    rule(table, "admit", team="west")
    table.organise("retire", seat="p2")
    assert table.waiting_for() == ["p1", "p3", "p4", "p5"]
    table.open({"p5": bare("B1", 750)})
    assert (table.when, table.tvs("p5"), table.places("p2")) == ((1, Phase.ORDERS), [750], [])


def test_a_leader_who_leaves_forfeits_keeps_their_bases_and_ranks_last(duel):
    table = duel()
    table.record(p1=(9, 1))
    rule(table, "bases", holder="p1", places=sectors("A1"))
    table.organise("retire", seat="p1")
    assert (table.score("p1"), table.score("p3")) == ((9, 3), (1, 1))
    assert (table.places("p1"), table.world.bases, table.waiting_for()) == ([], {"A1": "p1"}, ["p2", "p3", "p4"])
    last = table.game.standings()[-1]
    assert (last.seat, last.rank, table.words(last.note)) == ("p1", 4, "Team West · has left")
    with refused("AMJ-1"):
        table.organise("retire", seat="p2")


def test_a_report_stands_when_the_side_that_was_to_confirm_it_leaves(duel):
    table = duel()
    table.report("p1", (2, 1))
    table.organise("retire", seat="p3")
    assert (table.score("p1"), table.score("p3"), table.places("p3")) == ((2, 2), (1, 2), [])


def test_an_ally_fights_on_with_both_merged_armies(campaign):
    table = campaign(p1=bare("C2", 500), p2=bare("C2", 500), p3=bare("C2", 1000))
    table.merge("p1-army1", "p2-army1")
    table.organise("retire", seat="p2")
    table.report("p1", (3, 0))
    table.answer("p3", "confirm", own_nothing=True)
    assert (table.score("p1"), table.places("p2"), table.world.phase) == ((3, 2), [], Phase.LOGISTICS)


def test_a_line_up_starts_again_without_the_player_who_leaves(campaign):
    table = campaign(p1=bare("C2"), p2=bare("C2"), p3=bare("C2"))
    table.hold()
    table.pick("p2", "p2-army1")
    table.organise("retire", seat="p2")
    assert table.fielded == ["p1-army1", "p3-army1"]


def test_a_stand_in_or_commander_who_leaves_hands_their_duty_back(duel):
    table = duel(ally_orders=True)
    table.answer("p1", "commander", commander="p2")
    table.answer("p1", "absence", player="p2")
    table.organise("retire", seat="p2")
    assert table.battle.stand_ins == {}
    table.fight()
    table.end_turn()
    assert table.waiting_for() == ["p1", "p3", "p4"]


# Pace and paper


def test_at_live_pace_no_deadline_is_announced_and_the_scenario_die_may_be_real(campaign):
    table = campaign(p1=bare("E2"))
    table.organise("pace")
    table.hold()
    table.organise("scenario", die=[4])
    assert table.battle.scenario.name["en"] == "Dust storm"
    table.fight()
    assert not table.told("logistics.opened")


def test_a_pause_gives_a_battle_its_time_back(duel):
    table = duel()
    due = table.battle.due
    table.organise("pause")
    table.wait(hours=1000)
    table.organise("resume")
    assert table.battle.due == due + 1000 * HOUR


def test_a_campaign_is_taken_over_from_paper_at_turn_4():
    table = Table()
    table.muster("p2", listed("A4"))
    table.organise("paper", number=4)
    draft = [
        {"decision": f"ruling/{what}", "answer": answer}
        for what, answer in [
            ("position", {"army": "p1-army1", "place": "C2"}),
            ("army", {"seat": "p1", "number": "1", "tv": 820, "pl": "3"}),
            ("army", {"seat": "p1", "number": "2", "tv": 500, "place": "B4"}),
            ("score", {"seat": "p1", "vp": 3, "op": 4}),
            ("score", {"seat": "p3", "vp": 5, "op": 6}),
            ("pr", {"seat": "p3", "pr": 11}),
            ("bases", {"holder": "p3", "places": sectors("D1", "D2")}),
            ("objective", {"seat": "p1", "objective": "3"}),
        ]
    ]
    drafted = table.game.drafted(draft)
    assert [(row.seat, table.words(row.score.shown)) for row in drafted.standings()[:2]] == [
        ("p3", "83.3"),
        ("p1", "75.0"),
    ]
    assert table.words(RULESET.status(drafted.view()).turn) == "Turn 4/8"
    table.answer(ORGANISER, "paper", PUBLISH, rulings=draft)
    assert (table.when, table.waiting_for()) == ((4, Phase.ORDERS), ["p1", "p2", "p3", "p4"])
    assert (table.places("p1"), table.tvs("p1"), table.tvs("p2"), table.pr("p3")) == (
        ["C2", "B4"],
        [820, 500],
        [1500],
        11,
    )
    assert [table.objective(seat).name["en"] for seat in ("p1", "p2")] == ["Closed border", "Supply line"]
    assert table.world.players["p1"].levels == [None, None, 750]
    assert table.asked("p1", "list")
    assert not table.asked(ORGANISER, "paper")


@pytest.mark.rule("AMJ-1")
def test_shortening_the_campaign_to_its_present_turn_warns_that_it_will_end(campaign):
    table = campaign()
    table.end_turn()
    warnings = [table.words(line.label) for line in table.preview(ORGANISER, "settings", turns=1).lines[1:]]
    assert warnings == ["This is turn 2, so the campaign ends with it."]
    assert len(table.preview(ORGANISER, "settings", turns=3).lines) == 1
