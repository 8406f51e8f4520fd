import pytest

from fanion.boards.hexes import around, distance, hex_at, position, turned, walking_distances
from fanion.boards.islands import generate_island


def test_neighbours_match_the_drawn_map():
    assert around("C4") == ("C3", "D3", "D4", "C5", "B4", "B3")
    assert around("D5") == ("D4", "E5", "E6", "D6", "C6", "C5")
    assert around("A1") == ("B1", "A2")


def test_a_hex_turns_clockwise_and_mirrors_east_to_west():
    assert [turned("D4", "D5", sixths) for sixths in range(6)] == ["D4", "E5", "E6", "D6", "C6", "C5"]
    assert (turned("D3", "C4", 0, mirrored=True), turned("E4", "C4", 3)) == ("B3", "A4")


def test_columns_go_on_past_z():
    assert (hex_at(26, 0), position("AB12"), distance("Z1", "AA1")) == ("AA1", (27, 11), 1)


@pytest.mark.parametrize("players", range(2, 13))
@pytest.mark.parametrize("seed", range(4))
def test_an_island_is_connected_and_gives_every_start_the_same_chances(players, seed):
    island = generate_island(players, seed)
    walks = {start: walking_distances(island.terrain, [start]) for start in island.starts}
    assert len(walks) == players
    for start, walk in walks.items():
        rivals = [other for other in walks if other != start]
        nearer = [place for place in walk if all(walk[place] < walks[rival][place] for rival in rivals)]
        assert len(walk) == len(island.terrain)
        assert len(island.neighbours(start)) == 6
        assert len(nearer) == 12
        assert [(walk[place], island.yields[place]) for place in nearer if place in island.yields] == [(2, 2)]
        assert [walk[rival] for rival in rivals if walk[rival] <= 4] == [4] * min(2, players - 1)


@pytest.mark.parametrize("players", [2, 3, 4, 6, 12])
@pytest.mark.parametrize("seed", range(4))
def test_where_hexes_allow_it_the_island_looks_the_same_from_every_start(players, seed):
    island = generate_island(players, seed)
    walks = [walking_distances(island.terrain, [start]) for start in island.starts]

    def seen_from(walk):
        return sorted(
            (steps, len(island.neighbours(place)), place in island.yields, sorted(other[place] for other in walks))
            for place, steps in walk.items()
        )

    assert all(seen_from(walk) == seen_from(walks[0]) for walk in walks)


def test_a_seed_gives_one_island():
    assert generate_island(5, 7) == generate_island.__wrapped__(5, 7) != generate_island(5, 8)
