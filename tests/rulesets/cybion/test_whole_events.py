from random import Random

import pytest

from fanion.engine import ORGANISER, REFEREES, Call, team_only
from fanion.engine.new_campaign import new_game
from fanion.rulesets.cybion import RULESET
from fanion.simulation.bots import Bots
from fanion.simulation.random_answers import legal_answer
from tests.rulesets.cybion.table import BLUE, RED, SPACE, result

CHEAP_DEPOTS = {"depot_price": 10}


def check_the_capsules(game):
    view, drawers = game.view(), game.state.drawers
    places, valid = drawers[REFEREES].capsules, drawers[REFEREES].valid
    assert sorted(number for numbers in places.values() for number in numbers) == [*range(1, 101)]
    assert view.world.capsules == {holder: len(numbers) for holder, numbers in places.items()}
    for alliance in view.teams:
        holders = [f"army:{seat}" for seat in view.members(alliance)]
        holders += [f"depot:{place}" for place in view.world.depots(alliance)]
        drawer = drawers[team_only(alliance)]
        assert drawer.capsules == {holder: places[holder] for holder in holders if holder in places}
        assert drawer.valid.items() <= valid.items()
        assert all(number in drawer.valid for numbers in drawer.capsules.values() for number in numbers)


@pytest.mark.rule("CYB-6", "CYB-8", "CYB-14")
@pytest.mark.parametrize(("seed", "players", "absent", "meddling"), [(1, 16, 0, 0), (2, 12, 0.2, 0), (3, 12, 0, 0.02)])
def test_every_capsule_is_in_one_place_after_every_command(seed, players, absent, meddling):
    game = new_game(RULESET, players, seed=seed, settings=CHEAP_DEPOTS, journal=False)
    for _ in Bots(Random(seed), absent, meddling).play(game):
        check_the_capsules(game)
        world = game.view().world
        assert all(ledger.pr >= 0 and ledger.built <= 3 for ledger in world.alliances.values())
        assert all(sum(cos.operational for cos in world.depots(name).values()) <= 3 for name in world.alliances)
    assert game.over


@pytest.mark.rule("CYB-3")
def test_one_referee_runs_the_whole_event_with_no_player_and_no_deadline():
    game, rng, answered = new_game(RULESET, 12, seed=4, settings=CHEAP_DEPOTS, journal=False), Random(4), set()
    for _ in range(1000):
        if game.over:
            break
        desk = {decision.id: decision for decision in game.decisions(ORGANISER)}
        world = game.view().world
        steps = [f"desk/{decision.id}" for decision in game.waiting()]
        steps += [about for about in desk if "/settle/" in about]
        steps += [f"d{world.day}/freeze"] * (world.round.number >= 3)
        steps += [about for about, decision in desk.items() if decision.call is Call.MUST]
        decision = next(desk[about] for about in steps if about in desk)
        game.submit(ORGANISER, decision.id, legal_answer(game, ORGANISER, decision, rng))
        answered |= set(decision.id.split("/"))
    assert game.over
    assert {"desk", "land", "move", "settle", "retreat", "build", "deposit", "reveal"} <= answered


@pytest.fixture
def full_hall(event):
    """Twenty players of Red attack twenty of Blue, one pair on each table."""
    table = event(40, alliances=2)
    table.stand(**{f"p{20 + n}": f"table{n}" for n in range(1, 21)})
    table.turn_of(RED)
    table.answer("p1", f"move/{RED}", **{f"p{n}": f"table{n}" for n in range(1, 21)})
    return table


@pytest.mark.rule("CYB-3", "CYB-11")
def test_no_report_of_twenty_at_once_voids_another_tables_open_form(full_hall):
    game, battles = full_hall.game, full_hall.battles
    assert len(battles) == 20
    reports = [(b.attackers[0], "report", result((3, 1), "A" * len(b.objectives))) for b in battles]
    for forms in (reports, [(battle.defenders[0], "confirm", {}) for battle in battles]):
        opened = [(seat, full_hall.decision(seat, kind).id, answer) for seat, kind, answer in forms]
        quotes = [game.preview(*form).quote for form in opened]
        for form, quote in zip(opened, quotes, strict=True):
            game.submit(*form, quote=quote)
    zones = full_hall.world.zones.values()
    assert full_hall.pr(RED) == sum(zone.left + 3 for zone in zones)
    assert full_hall.pr(BLUE) == sum(zone.right + 1 for zone in zones)
    check_the_capsules(game)


@pytest.mark.rule("CYB-3")
def test_the_first_two_to_finish_play_on_while_nineteen_tables_fight(full_hall):
    full_hall.fight((3, 1), on="table7")
    assert full_hall.place("p27") == SPACE
    full_hall.turn_of(RED)
    assert [decision.id for decision in full_hall.game.waiting() if "/move/" in decision.id] == ["d1/r2/move/p7"]
    full_hall.play(p27="table7")
    assert (len(full_hall.battles), full_hall.zone("table7").battle.fighters) == (20, ("p27", "p7"))
