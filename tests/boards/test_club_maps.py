"""What is drawn in the editor is what is played on."""

from random import Random

import pytest

import fanion
from fanion.boards import sketch_checks, sketch_edits
from fanion.boards.squares import SquareMap
from fanion.engine import Refusal
from fanion.engine.basics.wording import Wording
from fanion.engine.ruleset.installed import find_ruleset, installed_rulesets
from fanion.engine.ruleset.map_maker import Sketch
from fanion.simulation.bots import Bots

DRAWABLE = [name for name, rules in installed_rulesets().items() if rules.maps]


def sketch_for(name, cells=None):
    maker = find_ruleset(name).maps
    return sketch_checks.filled_in(Sketch(maker.board, cells) if cells else maker.generate(4, 1, "fr"), maker)


def game_on(name, sketch, players=4):
    return fanion.new_game(name, players, seed=1, settings=find_ruleset(name).maps.settings(sketch), journal=False)


def warnings(name, sketch, players):
    return [Wording()(flaw) for flaw in sketch_checks.flaws(sketch, find_ruleset(name), players)]


@pytest.mark.parametrize("name", DRAWABLE)
def test_a_ready_map_has_no_flaw_and_is_still_played_on_once_it_has_holes(name):
    sketch, rules = sketch_for(name), find_ruleset(name)
    assert (warnings(name, sketch, 4), sketch_checks.unplayable(sketch, rules, 4)) == ([], None)
    sketch_edits.erase(sketch, list(sketch.cells)[1::3])
    game, bots = game_on(name, sketch), Bots(Random(1))
    for _ in range(150):
        if not game.over:
            bots.advance(game, bots.next_act(game))
    drawn = [cell for cell in rules.scene(game.view()).cells if cell.terrain != "space"]
    veiled = [
        name for name, planet in sketch.regions.items() if planet.get("act", 1) > getattr(game.view().world, "act", 1)
    ]
    assert len(drawn) == len(sketch.cells) - sum(len(sketch.cells_of(name)) for name in veiled)


def test_a_hex_map_keeps_its_names_starts_and_yields():
    cells = {"A1": {"start": True}, "B1": {"special": True, "yields": 5, "name": "Mine"}, "C1": {"start": True}}
    game = game_on("callistrae", sketch_for("callistrae", cells), players=2)
    shown = [(cell.place, cell.marks, cell.badge, cell.name) for cell in game.ruleset.scene(game.view()).cells]
    assert shown == [("A1", ("start",), "", ""), ("B1", (), "5", "Mine"), ("C1", ("start",), "", "")]


def test_a_map_in_two_pieces_with_too_few_starts_says_both():
    sketch = sketch_for("callistrae", {"A1": {"start": True}, "A2": {}, "D4": {}})
    cut, seats = warnings("callistrae", sketch, 3)
    assert cut == "The map is cut into 2 pieces: nobody can walk from A1 to D4."
    assert seats.startswith("It has 1 starting hex for 3 players.")
    assert "too few ordinary hexes for 4" in str(sketch_checks.unplayable(sketch, find_ruleset("callistrae"), 4))


def test_a_sub_sector_with_no_room_for_the_first_flags_cannot_be_played():
    sketch, maker = Sketch("planets"), find_ruleset("cerberus").maps
    sketch_edits.add_planet(sketch, maker, "Tiny")
    assert "no room for 5 starting flags" in str(sketch_checks.unplayable(sketch, find_ruleset("cerberus"), 6))
    with pytest.raises(Refusal, match="Tiny needs at least one place"):
        sketch_edits.erase(sketch, list(sketch.cells))


@pytest.mark.rule("AMJ-5")
def test_an_army_walks_round_a_missing_sector():
    board = SquareMap(dict.fromkeys(["A1", "C1", "A2", "B2", "C2", "E1"], "plain"))
    assert board.route("A1", "C1") == ("A1", "A2", "B2", "C2", "C1")
    assert sorted(board.routes("A1", 2)) == ["A1", "A2", "B2"]
    assert board.route("A1", "E1") == ()


@pytest.mark.rule("AMJ-1")
def test_painted_edges_take_the_place_of_the_outermost_sectors():
    sketch = sketch_for("amjh")
    sketch.cells["C2"]["edge"] = "north"
    assert game_on("amjh", sketch).view().world.edges == {"north": ["C2"], "west": ["A1", "A2", "A3", "A4"]}


@pytest.mark.rule("CYB-1")
def test_tables_are_numbered_again_when_one_goes_and_their_roads_follow():
    sketch = sketch_for("cybion")
    sketch_edits.erase(sketch, ["r1-1"])
    sketch_edits.toggle_road(sketch, "r2-1", "r1-4")
    assert sorted(game_on("cybion", sketch).view().world.zones["table3"].roads) == ["table1", "table2", "table4"]
