from random import Random

import pytest

from fanion.boards.atolls import atoll
from fanion.boards.hexes import around, distance, hex_at, position, turned, walking_distances
from fanion.boards.islands import generate_island

SYMMETRIC = [2, 3, 4, 6, 12]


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
def test_an_island_is_connected_and_gives_every_start_a_special_hex_and_two_neighbours(players, seed):
    island = generate_island(players, seed)
    walks = {start: walking_distances(island.terrain, [start]) for start in island.starts}
    assert len(walks) == players
    for start, walk in walks.items():
        rivals = [other for other in walks if other != start]
        nearer = [place for place in walk if all(walk[place] < walks[rival][place] for rival in rivals)]
        assert len(walk) == len(island.terrain)
        assert players not in SYMMETRIC or (len(island.neighbours(start)), len(nearer)) == (6, 12)
        assert [(walk[place], island.yields[place]) for place in nearer if place in island.yields] == [(2, 2)]
        assert [walk[rival] for rival in rivals if walk[rival] <= 4] == [4] * min(2, players - 1)


@pytest.mark.parametrize("players", range(2, 13))
@pytest.mark.parametrize("seed", range(4))
def test_an_island_looks_the_same_from_every_start(players, seed):
    island = generate_island(players, seed)
    walks = [walking_distances(island.terrain, [start]) for start in island.starts]

    def seen_from(walk):
        return sorted(
            (steps, len(island.neighbours(place)), place in island.yields, sorted(other[place] for other in walks))
            for place, steps in walk.items()
        )

    assert all(seen_from(walk) == seen_from(walks[0]) for walk in walks)


@pytest.mark.parametrize("players", [5, 7, 8, 9, 10, 11])
def test_an_atolls_provinces_touch_only_at_their_necks(players):
    for seed in range(25):
        land, starts, _ = atoll(players, Random(seed))
        provinces = [land[first : first + 12] for first in range(0, len(land), 12)]
        moved_on = dict(zip(land, land[12:] + land[:12], strict=True))
        touching = {(place, near) for place in land for near in around(place) if near in moved_on}
        assert len(moved_on) == 12 * players
        assert {(moved_on[place], moved_on[near]) for place, near in touching} == touching
        for start, province in zip(starts, provinces, strict=True):
            ways_out = [place for place, near in touching if place in province and near not in province]
            assert len(ways_out) == 2
            assert start in ways_out


def test_a_seed_gives_one_island():
    assert generate_island(5, 7) == generate_island.__wrapped__(5, 7) != generate_island(5, 8)
