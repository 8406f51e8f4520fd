import fanion
from fanion.formats.markdown import rulebook_markdown


def test_a_renamed_scenario_is_on_the_table_sheets_and_in_the_rulebook():
    game = fanion.new_game("cybion", 8, settings={"scenario_names": {"hold": "Siege"}})
    rules, word = game.ruleset, game.wording()
    assert "Siege" in rulebook_markdown(rules.title, rules.rulebook(game.view().settings), word)
    leaves = rules.play.papers(game.view("organiser"))["tables"].leaves
    assert [word(line.figure) for line in leaves[3].panel.lines[1:2]] == ["Siege"]
