"""Twin battles that differ in one of p1's secrets look the same to p2, to a spectator and on a shared phone."""

import pytest

from fanion.engine import Viewer
from fanion.simulation.conformance.screens import everything_shown
from tests.rulesets.coe.table import Table, ambush, march, reserve
from tests.rulesets.coe.twins import OUTSIDERS, Twins

OWNER = Viewer("p1")


@pytest.fixture(scope="module")
def battlefield():
    """It offers no take-back: tests/engine/test_strikes.py has twins for those."""
    table = Table(journal=True).until("objectives")
    table.game.past = None
    return table


@pytest.fixture
def twins(battlefield):
    def open_twins(phase, objectives=(3, 3), tokens=({}, {})):
        pairs = zip(objectives, tokens, strict=True)
        tables = [Table(objectives=(objective, 3), tokens=(held, {})) for objective, held in pairs]
        return Twins(*(table.start_from(battlefield).until(phase) for table in tables))

    return open_twins


@pytest.mark.rule("COE-12")
def test_having_the_choice_of_objective_does_not_show(twins):
    pair = twins("objectives", objectives=(5, 11)).both(lambda table: table.go_on())
    assert pair.told_apart_by(OWNER, *OUTSIDERS) == [OWNER]
    pair.both(lambda table: table.answer("p1", "keep", objective="5"))
    assert pair.told_apart_by() == []


@pytest.mark.rule("COE-12", "COE-29")
@pytest.mark.parametrize(
    ("objectives", "gone", "looted"),
    [((2, 3), ["Hoplites", "Guards"], False), ((4, 6), [], True), ((7, 2), ["General", "Commander"], False)],
)
def test_an_objective_that_the_losses_meet_stays_secret_until_the_verdict(twins, objectives, gone, looted):
    pair = twins("play", objectives).both(lambda table: table.lose("p2", *gone, looted=looted))
    assert pair.told_apart_by(OWNER, *OUTSIDERS) == [OWNER]
    assert pair.both(lambda table: table.until("claims")).told_apart_by() == []
    assert pair.both(lambda table: table.until("verdict")).told_apart_by() == []
    assert pair.both(lambda table: table.until("ended")).told_apart_by() == list(OUTSIDERS)


@pytest.mark.rule("COE-12", "COE-30")
def test_the_preview_of_a_loss_does_not_say_that_a_secret_objective_would_end_the_battle(twins):
    pair = twins("play", objectives=(2, 3))
    losses = pair.tables[0].losses("p2", "Hoplites", "Guards", "General")
    one, other = (table.game.preview("p2", "losses", losses) for table in pair.tables)
    assert one == other
    pair.both(lambda table: table.answer("p2", "losses", **losses))
    one, other = (everything_shown(table.game, "p2") for table in pair.tables)
    assert one == other
    assert [table.verdict for table in pair.both(Table.confirm_losses).tables] == ["p1", None]


@pytest.mark.rule("COE-15")
@pytest.mark.parametrize(
    "other", [reserve("Lancers", "Commander", "Guards"), march("right", "Guards", reserve=["Lancers"])]
)
def test_a_flank_march_looks_like_any_other_tokens_until_it_tests(twins, other):
    pair = twins("deployment", tokens=(march("left", "Lancers", reserve=["Guards"]), other))
    assert pair.told_apart_by(OWNER, *OUTSIDERS) == [OWNER]
    assert pair.both(lambda table: table.until("play").skip_to(2)).told_apart_by() == []
    assert pair.both(lambda table: table.until("verdict")).told_apart_by() == []


@pytest.mark.rule("COE-15", "COE-16")
def test_a_reserves_test_says_nothing_of_the_other_tokens(twins):
    tokens = march("left", "Lancers", reserve=["Guards"]), reserve("Lancers", "Commander", "Guards")
    pair = twins("play", tokens=tokens).both(lambda table: table.answer("p1", "call", who="Guards", dice=[1, 1]))
    assert pair.told_apart_by() == []


@pytest.mark.rule("COE-15", "COE-19")
def test_which_held_back_unit_lies_in_ambush_shows_only_when_it_springs(twins):
    pair = twins("play", tokens=(ambush("Peltasts", "Slingers"), ambush("Slingers", "Peltasts")))
    assert pair.told_apart_by(OWNER, *OUTSIDERS) == [OWNER]
    assert pair.both(lambda table: table.answer("p2", "ambush/p1/zone4", dice=[5])).told_apart_by() == []
    assert pair.both(lambda table: table.answer("p1", "spring", act="shoot")).told_apart_by() == list(OUTSIDERS)
