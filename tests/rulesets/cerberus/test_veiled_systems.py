"""Veiled systems are drawn afresh for each campaign, from nothing that is public."""

import pytest

from fanion.engine import NOBODY, PUBLIC, new_game


def opened(seed, map_seed=7, **settings):
    return new_game("cerberus", 3, seed=seed, map_seed=map_seed, settings=settings)


def veiled(game):
    return game.save()[NOBODY]["systems"]


@pytest.mark.rule("CER-1")
@pytest.mark.parametrize("generated", [False, True])
def test_campaigns_that_are_alike_in_public_have_different_veiled_systems(generated):
    games = [opened(seed, generated=generated) for seed in range(5)]
    assert all(game.save()[PUBLIC] == games[0].save()[PUBLIC] for game in games)
    assert len({repr(veiled(game)) for game in games}) == 5


@pytest.mark.rule("CER-1")
def test_the_map_seed_has_no_part_in_the_veiled_systems():
    assert veiled(opened(1, map_seed=7)) == veiled(opened(1, map_seed=8))


@pytest.mark.rule("CER-1")
@pytest.mark.parametrize("seed", range(5))
def test_the_ready_sub_sector_keeps_frost_corag_and_acheron_and_repeats_no_name(seed):
    game = opened(seed)
    assert {"frost", "corag", "acheron"} <= game.view().world.planets.keys()
    assert game.view().world.veiled == [2, 2, 2, 3]
    names = [planet["name"]["en"] for system in veiled(game) for planet in system["planets"]]
    assert len(set(names)) == len(names)


def test_a_map_seed_gives_the_first_act_that_the_labs_stored_trials_were_played_on():
    """The first release gave these planets and objectives for that seed."""
    world = opened(1, map_seed=0, generated=True).view().world
    assert (list(world.planets), sorted(world.sites)) == (
        ["voranthe", "hesione", "eryith", "korona"],
        ["eryith-D1", "eryith-D4", "eryith-E3", "hesione-C3", "korona-C2", "voranthe-B4", "voranthe-D2", "voranthe-D4"],
    )
