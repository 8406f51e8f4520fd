"""Taking back an act. Most of these play COE, with the product's own dice."""

from collections import Counter
from random import Random

import pytest

from fanion.engine import Viewer, new_game
from fanion.engine.core.turn import Revision
from fanion.engine.game import Closed
from fanion.engine.history.audit import verify
from fanion.engine.history.journal import document_after
from fanion.engine.ruleset.serialising import dump_state
from fanion.simulation.bots import Bots
from fanion.testing import refused
from tests.engine.duels import DUELS
from tests.rulesets.coe.table import Table, ambush, march, reserve
from tests.rulesets.coe.twins import Twins

SEED = 1
OPPONENT = {"p1": "p2", "p2": "p1"}
OPPOSITE = Viewer("p2")
KEEP_THEIR_FACES = "Fanion’s dice keep their faces, and what has been seen stays seen."


@pytest.fixture(scope="module")
def battlefield():
    return Table(seed=SEED, journal=True).until("objectives")


@pytest.fixture(scope="module")
def first_turn(battlefield):
    return Table(seed=SEED).start_from(battlefield).until("play")


@pytest.fixture
def battle(battlefield):
    return lambda phase, **secrets: Table(seed=SEED, **secrets).start_from(battlefield).until(phase)


@pytest.fixture
def fresh(first_turn):
    return lambda: Table(seed=SEED).start_from(first_turn)


@pytest.fixture
def table(fresh):
    """At the start of turn 1. Whatever the test does with it, its records must hold."""
    table = fresh()
    yield table
    check_the_records(table.game)


def check_the_records(game):
    entries = game.journal.entries
    verify(entries)
    assert document_after(entries) == game.save()
    books = Counter()
    for change in (change for entry in entries for event in entry.events() for change in event.sums):
        books[change.holder, change.account] += change.change
        assert books[change.holder, change.account] == change.balance
    assert books == Counter(game.ruleset.balances(game.view()))


def position(table):
    """All that the rules keep."""
    return table.world, [table.game.view(seat).drawers for seat in table.game.seats]


def ask(table, seat, entry):
    table.answer(seat, "take-back", entry=str(entry))


def take_back(table, seat, entry):
    """Returns the entries that are struck."""
    ask(table, seat, entry)
    table.answer(OPPONENT[seat], "take-back", agree="yes")
    return table.game.journal.entries[-1].revision().strikes


def volley(table, **dice):
    """Twelve dice, which will not come up the same by chance."""
    return table.answer("p1", "hits/sling", hits=12, **dice)


# What is left


def test_the_state_is_as_if_the_act_had_not_been_and_the_journal_keeps_it(table, fresh):
    wrong = table.lose("p2", "Hoplites", looted=True)
    before = list(table.game.journal.entries)
    assert take_back(table, "p1", wrong) == [wrong]
    assert position(table) == position(fresh())
    assert table.game.journal.entries[:wrong] == before


def test_later_unrelated_acts_survive_with_their_dice_across_a_new_seed(table, fresh):
    def play_on(table):
        table.answer("p2", "panic", unit="Lancers", dice=[6, 5])
        table.end_turn()
        table.end_turn()
        volley(table)
        table.fire("p1", "Cannon")

    wrong, without = table.lose("p2", "Hoplites"), fresh()
    play_on(table)
    play_on(without)
    assert take_back(table, "p1", wrong) == [wrong]
    assert position(table) == position(without)


@pytest.mark.parametrize(
    "mistake", [{"p2-u1": "gone"}, {"p2-u1": "halved"}, {"looted": True}], ids=["gone", "halved", "looted"]
)
def test_a_later_loss_of_another_unit_survives(table, mistake):
    wrong = table.answer("p1", "losses", p2=mistake)
    table.lose("p1", "Guards", by="p2")
    assert take_back(table, "p1", wrong) == [wrong]
    assert table.vp == (0, 30)


def test_acts_that_depend_on_it_go_with_it_and_both_players_are_shown_which(table, fresh):
    wrong = table.end_turn()
    shot = table.fire("p2", "Cannon", called=40, shot=[1], bounce=[1])
    table.lose("p1", "Slingers", by="p2")
    listed = [
        "It takes with it:",
        "Cannon fires: [2]. The ball lands at 40 + 2.5 × 2 = 45 cm.",
        KEEP_THEIR_FACES,
    ]
    assert list(table.preview("p1", "take-back", entry=str(wrong))) == listed
    ask(table, "p1", wrong)
    assert list(table.preview("p2", "take-back", agree="yes")) == listed
    table.answer("p2", "take-back", agree="yes")
    assert table.game.journal.entries[-1].revision().strikes == [wrong, shot]
    without = fresh()
    without.lose("p1", "Slingers", by="p2")
    assert position(table) == position(without)


def test_a_preview_changes_nothing(table):
    wrong = table.lose("p2", "Hoplites")
    volley(table)
    before = table.game.save()
    assert list(table.preview("p1", "take-back", entry=str(wrong))) == [KEEP_THEIR_FACES]
    assert table.game.save() == before


def test_a_notice_survives_a_take_back(table):
    wrong = table.lose("p2", "Hoplites")
    table.game.announce("seat.claimed", {"who": "p2"}, at=(later := table.game.now + 60))
    assert (take_back(table, "p1", wrong), table.game.now) == ([wrong], later)


def test_any_ruleset_can_be_asked_what_striking_an_entry_would_leave():
    def play(*orders):
        game = new_game(DUELS, seed=SEED)
        for seat, order in orders:
            game.submit(seat, f"r1/seat:{seat}", {"order": order})
        return game

    game = play(("p1", 3), ("p2", 2))
    before, rewound = game.save(), game.history().rewind(Revision([2]))
    expected = play(("p2", 2)).save()
    expected["public"] |= {"entry": 3, "deeds": [{"entry": 3, "by": "p2"}]}
    assert dump_state(DUELS, rewound.game.state.public, rewound.game.state.drawers) == expected
    assert (rewound.revision.strikes, game.save()) == ([2], before)


# Asking and answering


def test_nothing_changes_until_the_opponent_agrees_and_a_refusal_leaves_it_standing(table):
    wrong = table.lose("p2", "Hoplites")
    ask(table, "p1", wrong)
    assert table.vp == (32, 0)
    with pytest.raises(Closed):
        table.game.submit("p1", table.decision("p2", "take-back").id, {"agree": "yes"})
    table.answer("p2", "take-back", agree="no")
    assert (table.vp, table.game.state.public.taking_back) == ((32, 0), None)
    assert not any(entry.revision() for entry in table.game.journal.entries)


def test_a_player_takes_back_only_their_own_acts_and_each_only_once(table):
    theirs, own = table.lose("p1", "Guards", by="p2"), table.lose("p2", "Hoplites")
    take_back(table, "p1", own)
    for entry in (theirs, own):
        with refused(None):
            ask(table, "p1", entry)


def test_play_goes_on_during_a_request_which_lapses_once_the_act_is_six_acts_old(table):
    ask(table, "p1", table.lose("p2", "Hoplites"))
    for _ in range(5):
        table.end_turn()
    assert table.asked("p2", "answer")
    table.end_turn()
    assert (table.asked("p2", "answer"), table.vp) == ([], (32, 0))


def test_a_game_with_no_journal_offers_no_take_back():
    assert not Table().until("initiative").asked("p1", "take-back")


@pytest.mark.parametrize("order", [(0, 1), (2, 0), (1, 2, 0)])
def test_several_acts_can_be_taken_back_in_any_order(table, fresh, order):
    units, without = ["Hoplites", "Peltasts", "Lancers"], fresh()
    entries = [table.lose("p2", unit) for unit in units]
    assert [take_back(table, "p1", entries[n]) for n in order] == [[entries[n]] for n in order]
    for n in {0, 1, 2} - set(order):
        without.lose("p2", units[n])
    assert position(table) == position(without)


def test_an_act_that_was_struck_stays_struck_when_an_older_one_is_taken_back(table):
    older, ended = table.lose("p2", "Hoplites"), table.end_turn()
    table.fire("p2", "Cannon", shot=[6], mishap=[1])
    take_back(table, "p1", ended)
    table.lose("p2", "Guards")
    table.end_turn()
    assert take_back(table, "p1", older) == [older]
    assert (table.vp, table.can_fire("p2", "Cannon")) == ((30, 0), True)


# Dice


@pytest.mark.parametrize("real", [None, [6] * 12], ids=["rolled", "typed in"])
def test_a_roll_that_is_taken_back_shows_the_same_faces_again(table, real):
    entry, faces = volley(table), table.rolled
    for _ in range(2):
        take_back(table, "p1", entry)
        entry = volley(table, wounds=real)
        assert table.rolled == faces


def test_a_roll_keeps_its_faces_after_the_open_seed_is_renewed(table):
    entry, faces = volley(table), table.rolled
    ends = [table.end_turn(), table.end_turn()]
    take_back(table, "p1", entry)
    assert take_back(table, "p1", ends[0]) == ends
    volley(table)
    assert table.rolled == faces


def test_a_roll_that_goes_with_another_act_keeps_its_faces_under_a_later_seed(table):
    table.end_turn()
    ended = table.end_turn()
    entry, faces = volley(table), table.rolled
    assert take_back(table, "p2", ended) == [ended, entry]
    table.end_turn()
    volley(table)
    assert table.rolled == faces


def test_a_later_roll_of_the_same_kind_keeps_its_faces_when_the_one_before_is_taken_back(table):
    wrong = volley(table, wounds=[1] * 12)
    second, faces = volley(table), table.rolled
    if second in take_back(table, "p1", wrong):
        second = volley(table)
    (event,) = table.game.journal.entries[second - 1].events()
    assert [roll.faces for roll in event.rolls] == faces


def test_no_new_roll_comes_from_a_seed_that_has_been_revealed(table):
    table.end_turn()
    take_back(table, "p2", table.end_turn())
    volley(table)
    events = [event for entry in table.game.journal.entries for event in entry.events()]
    revealed = {event.args["name"] for event in events if event.key == "seed.revealed"}
    assert table.last_events[0].rolls[0].seed not in {None, *revealed}


def test_a_secret_roll_keeps_its_faces(battle):
    table = battle("objectives")
    entry, faces = table.answer("p1", "roll"), table.rolled
    take_back(table, "p1", entry)
    table.answer("p1", "roll", dice=[6, 6] if faces != [[6, 6]] else [1, 1])
    assert table.rolled == faces


def test_mistyped_real_dice_can_be_corrected(table):
    wrong = table.fire("p1", "Cannon", shot=[6], mishap=[1])
    assert table.vp == (0, 10)
    take_back(table, "p1", wrong)
    table.fire("p1", "Cannon", shot=[6], mishap=[4])
    assert (table.rolled, table.vp) == ([[6], [4]], (0, 0))


# The books and the verdict


def test_a_take_back_writes_the_sums_that_put_the_scores_right(table):
    wrong = table.answer("p1", "losses", **table.losses("p1", "Guards"), **table.losses("p2", halved=["Peltasts"]))
    take_back(table, "p1", wrong)
    sums = [(change.holder, change.change, change.balance) for event in table.last_events for change in event.sums]
    assert sums == [("p1", -125, 0), ("p2", -300, 0)]


def test_a_wrong_last_loss_can_be_taken_back_until_the_verdict_is_revealed(table):
    table.lose("p2", "Hoplites", "Guards", "Cataphracts", "Lancers")
    wrong = table.lose("p2", "General")
    assert table.verdict == "p1"
    take_back(table, "p1", wrong)
    assert (table.verdict, table.vp, table.waiting_for()) == (None, (119, 0), ["p1"])
    ask(table, "p1", table.lose("p2", "Chariots"))
    table.answer("p1", "verdict")
    assert table.game.over
    assert table.game.decisions("p1") == table.game.decisions("p2") == []


# Secrets


@pytest.mark.parametrize(
    ("phase", "act", "secrets"),
    [
        ("objectives", "roll", [{"objectives": (2, 3)}, {"objectives": (9, 3)}]),
        (
            "tokens",
            "tokens",
            [{"tokens": (held, {})} for held in (march("left", "Cars"), reserve("Cars", "Commander"))],
        ),
        (
            "tokens",
            "tokens",
            [{"tokens": (ambush(*two), {})} for two in (("Peltasts", "Slingers"), ("Slingers", "Peltasts"))],
        ),
    ],
    ids=["objective", "flank march", "ambush"],
)
def test_taking_back_a_secret_act_shows_nothing_of_it(battle, phase, act, secrets):
    pair = Twins(*(battle(phase, **secret) for secret in secrets))
    entry = pair.tables[0].game.state.public.entry + 1
    for _ in range(3):
        pair.both(Table.go_on)
    assert pair.both(lambda table: ask(table, "p1", entry)).told_apart_by(OPPOSITE) == []
    assert pair.both(lambda table: table.answer("p2", "take-back", agree="yes")).told_apart_by() == []
    assert all(table.asked("p1", act) for table in pair.tables)


def test_taking_back_a_loss_that_met_a_secret_objective_shows_nothing_of_it(battle):
    pair = Twins(*(battle("play", objectives=(objective, 3)) for objective in (4, 3)))
    (wrong,) = {table.lose("p2", looted=True, by="p2") for table in pair.tables}
    assert pair.both(lambda table: ask(table, "p2", wrong)).told_apart_by(OPPOSITE) == []
    assert pair.both(lambda table: table.answer("p1", "take-back", agree="yes")).told_apart_by(OPPOSITE) == []


def test_the_preview_of_a_request_does_not_say_whether_a_secret_objective_would_still_end_the_battle(battle):
    previews = []
    for objective in (2, 3):
        table = battle("play", objectives=(objective, 3))
        wrong = table.lose("p2", "Lancers", by="p2")
        table.lose("p2", "Hoplites", "Guards", "Cataphracts", "General")
        assert table.verdict == "p1"
        previews.append(table.preview("p2", "take-back", entry=str(wrong)))
    assert previews[0] == previews[1]


# Whole battles


def test_bots_that_take_back_random_acts_finish_with_records_that_hold():
    game, rng = new_game("coe", seed=SEED, settings={"turns": 2}), Random(SEED)
    struck = set()
    for _ in Bots(rng).play(game):
        if (deeds := game.state.public.deeds) and rng.random() < 0.05:
            deed = rng.choice(deeds)
            game.submit(deed.by, f"take-back/{deed.by}", {"entry": str(deed.entry)})
            outcome = game.submit(OPPONENT[deed.by], f"take-back/{deed.entry}/answer", {"agree": "yes"})
            assert outcome.revision.strikes[0] == deed.entry
            assert struck.isdisjoint(outcome.revision.strikes)
            struck.update(outcome.revision.strikes)
    assert game.over
    assert struck
    check_the_records(game)
