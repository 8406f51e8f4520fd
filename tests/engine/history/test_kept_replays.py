"""A replay that is taken up after play has gone on gives what a new one would."""

from random import Random

import pytest

from fanion.engine import Refusal, new_game
from fanion.engine.core.turn import Revision
from fanion.engine.history.past import Past
from fanion.engine.history.rewind import History
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.engine.ruleset.serialising import dump
from fanion.simulation.bots import Bots


class Keeping(Past):
    def __init__(self):
        self.replays, self.begun = {}, 0

    def recall(self, key):
        return self.replays.get(key)

    def keep(self, key, replay, entries):
        self.replays[key] = replay
        self.begun += 1


def struck(game, past, entry, blind):
    try:
        rewound = History(game, past, game.journal.entries).rewind(Revision([entry]), blind=blind)
    except Refusal as refusal:
        return str(refusal)
    battles = {name: dump(battle) for name, (_, battle) in rewound.battles.items()}
    return rewound.game.save(), rewound.revision, rewound.retold, battles, rewound.defaulted, rewound.new_rolls


@pytest.mark.parametrize("name", installed_rulesets())
def test_going_on_with_a_kept_replay_gives_what_a_new_one_does(name):
    ruleset, rng, past = installed_rulesets()[name], Random(3), Keeping()
    game, bots = new_game(ruleset, min(ruleset.players[-1], 4), seed=3), Bots(Random(3), absent=0.05)

    def play(commands):
        for _ in range(commands):
            if not game.over:
                bots.advance(game, bots.next_act(game))

    play(30)
    entries, looks = rng.sample(range(8, game.state.public.entry), 4), 0
    for _ in range(6):
        for entry in entries:
            blind = rng.random() < 0.5
            assert struck(game, past, entry, blind) == struck(game, Past(), entry, blind)
            looks += 2
        play(rng.randint(1, 4))
    assert past.begun < looks * 0.75


def test_the_opening_entry_is_refused_like_any_other_that_is_outside_the_game():
    with pytest.raises(Refusal, match="outside the game"):
        new_game("callistrae", 2).submit("organiser", "amend/1")
