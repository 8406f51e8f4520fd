import pytest

from fanion.engine import Battle, Ending, Stage
from fanion.engine.parts.forfeits import absent_side, release_stand_in, winner_by_forfeit


@pytest.mark.parametrize(
    ("ending", "absent", "winner"),
    [
        (Ending.ATTACKER_ABSENT, "attacker", "defender"),
        (Ending.DEFENDER_ABSENT, "defender", "attacker"),
        (Ending.NOT_SCHEDULED, None, None),
        (Ending.UNREPORTED, None, None),
        (Ending.CARRIED, None, None),
        (None, None, None),
    ],
)
def test_only_an_absence_gives_a_winner(ending, absent, winner):
    sides = ("attacker", "defender")
    assert (absent_side(ending, sides), winner_by_forfeit(ending, sides)) == (absent, winner)


@pytest.mark.parametrize(("stage", "left"), [(Stage.PLAYING, {}), (Stage.REPORTED, {"p1": "p3"})])
def test_a_stand_in_who_leaves_stays_only_on_a_game_that_was_played(stage, left):
    battle = Battle(id="b", place="A1", attackers=["p1"], defenders=["p2"], stage=stage, stand_ins={"p1": "p3"})
    battle.offered_stand_in = ("p2", "p3")
    release_stand_in(battle, "p3")
    assert (battle.stand_ins, battle.offered_stand_in) == (left, None)
