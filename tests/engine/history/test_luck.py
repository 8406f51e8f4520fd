from itertools import product
from random import Random

import pytest

from fanion.engine import Event, new_game
from fanion.engine.basics.events import Roll
from fanion.engine.core.turn import Command, Outcome
from fanion.engine.history.audit import verify
from fanion.engine.history.luck import Luck
from fanion.engine.history.running_audit import RunningAudit
from fanion.simulation.bots import Bots


def test_the_chance_is_close_to_the_exact_one_for_ten_dice():
    ways = {0: 1}
    for _ in range(10):
        ways = {total: sum(ways.get(total - face, 0) for face in range(1, 7)) for total in range(61)}
    for low, high in product(range(4), range(7)):
        luck = Luck((low, 0, 10 - low - high, 0, 0, high))
        exact = sum(n for total, n in ways.items() if abs(total - 35) >= abs(luck.pips - 35)) / 6**10
        assert luck.chance == pytest.approx(exact, abs=0.006)


def test_each_roll_counts_once_for_its_roller_and_only_plain_six_sided_dice_do():
    rolls = [
        Roll("a", 6, [6, 5], "open-1", by="p1"),
        Roll("a", 6, [6, 5], "open-1", by="p1"),
        Roll("b", 6, [1], None, by="p1"),
        Roll("c", 12, [9], "open-1", by="p1"),
        Roll("d", 6, [2], "open-1", tuple("2468XY"), "p1"),
        Roll("e", 6, [3], "open-1"),
    ]
    game, running = new_game("callistrae", 2), RunningAudit()
    game.run(Outcome(Command("notice", 0), events=[Event("seat.claimed", {}, rolls=rolls)]), lambda turn: None)
    for entry in game.journal.entries:
        running.follow(entry)
    assert running.luck_for([], real=False) == {"p1": Luck((0, 0, 0, 0, 1, 1)), None: Luck((0, 0, 1, 0, 0, 0))}
    assert running.luck_for([], real=True) == {"p1": Luck((1, 0, 0, 0, 0, 0))}


def test_the_shared_check_tells_each_reader_what_their_own_copy_does():
    game, bots, running = new_game("callistrae", 3, seed=2), Bots(Random(2)), RunningAudit()
    while game.state.public.entry < 90:
        bots.advance(game, bots.next_act(game))
    game.change_hands("archive.exported")
    for entry in game.journal.entries:
        running.follow(entry)
    audits = []
    for drawers in (game.view().drawers, *(game.view(seat).drawers for seat in game.seats)):
        audits.append(verify(entry.for_reader(drawers) for entry in game.journal.entries))
        assert running.audit_for(drawers) == audits[-1]
    assert len({audit.unchecked for audit in audits}) > 1
