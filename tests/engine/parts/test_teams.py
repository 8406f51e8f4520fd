import pytest

from fanion.engine import new_game
from fanion.engine.basics.wording import Wording
from fanion.engine.parts.late_arrivals import team_options
from fanion.engine.parts.teams import active_members, even_sizes, make_leader, with_leader
from tests.engine import duels


@pytest.fixture
def view():
    return new_game(duels.DUELS, 4, seed="teams").view()


def test_the_larger_teams_come_first():
    assert even_sizes(8, 3) == [3, 3, 2]


def test_a_team_has_one_leader_who_may_answer_for_its_players(view):
    former, heir = view.members("red")
    make_leader(view, heir)
    assert not view.seats[former].leads
    assert (with_leader(view, former), with_leader(view, heir)) == ((former, heir), (heir,))


def test_a_newcomer_is_told_the_size_of_each_team_without_those_who_left(view):
    leaver, stayer = view.members("red")
    view.seats[leaver].retired = True
    assert active_members(view, "red") == (stayer,)
    assert [Wording()(option.note) for option in team_options(view, duels.TEAMS)] == ["1 player", "2 players"]
