from types import SimpleNamespace

import pytest

from fanion.engine import Refusal, say
from fanion.engine.basics.wording import Wording
from fanion.engine.parts.rulings import change_lines, changed_figures, figure_field, ruling_preview


def test_a_figure_left_empty_or_unchanged_is_no_change_but_zero_is_one():
    player = SimpleNamespace(pr=5, wins=2, battles=3)
    changes = changed_figures(player, {"pr": 0, "wins": None, "battles": 3})
    assert changes == {"pr": (5, 0)}
    (line,) = ruling_preview(change_lines(changes, {"pr": say("Stock")})).lines
    assert Wording()(line.figure) == "5 → 0"


def test_a_ruling_that_changes_nothing_is_refused():
    with pytest.raises(Refusal, match="Nothing has changed"):
        change_lines({}, {})
    with pytest.raises(Refusal, match="Nothing has changed"):
        ruling_preview([])


def test_a_figure_starts_empty_and_says_what_it_stays_at():
    field = figure_field("pr", say("Stock"), 0, 0, 99)
    assert (field.initial, field.optional, Wording()(field.help)) == (None, True, "Left empty, it stays at 0.")
    assert figure_field("pr", say("Stock"), None, 0, 99).help is None
