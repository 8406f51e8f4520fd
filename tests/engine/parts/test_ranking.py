from fanion.engine.parts.ranking import first_placed, ranks_by


def test_equal_marks_share_a_rank_and_the_next_is_skipped():
    ranks = ranks_by({"p1": (3, 0), "p2": (3, 1), "p3": (2, 9), "p4": (3, 1)})
    assert ranks == {"p1": 3, "p2": 1, "p3": 4, "p4": 1}
    assert first_placed(ranks) == ["p2", "p4"]
