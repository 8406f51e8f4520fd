"""Whatever an organiser does from the desk, play can go on to its end."""

from itertools import islice
from random import Random

from fanion.engine import ORGANISER, Answer, Game, Ruling
from fanion.engine.organiser.from_paper import PUBLISH
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.simulation.bots import Bots
from fanion.simulation.conformance.playthroughs import HouseRules, open_game
from fanion.simulation.conformance.screens import everything_shown
from fanion.simulation.random_answers import is_legal, legal_answer

_PLAYERS = 6
_RULINGS = 12


def play_ends_at_live_pace(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    """On a club night no deadline runs, and the organiser never has to force play on."""
    if ruleset.desk:
        game, bots = _start(ruleset, settings, 0)
        game.submit(ORGANISER, "organiser/pace/live")
        for outcome in bots.play(game):
            assert game.next_deadline() is None, "A deadline runs at live pace."
            assert outcome.command.about != "organiser/force", f"Play waited for the calendar: {outcome.command.answer}"


def play_ends_whatever_is_ruled(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    """Play ends despite rulings, retirements, changed settings and unplayed battles at any moment."""
    powers = ("organiser/retire", "organiser/settings", "organiser/force", "organiser/deadline")
    for seed in range(3) if ruleset.desk else ():
        (game, bots), rng = _start(ruleset, settings, seed), Random(seed)
        for _ in bots.play(game):
            if not game.over and rng.random() < 0.08:
                offered = game.decisions(ORGANISER)
                _try(
                    game,
                    rng,
                    [d.id for d in offered if isinstance(d, Ruling) or d.id in powers or d.id.endswith("/unplayed")],
                )


def play_ends_after_taking_over_from_paper(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    """The ruleset's bot supplies rulings that make a playable position."""
    for seed in range(2) if ruleset.desk and ruleset.desk.paper else ():
        (game, bots), rng = _start(ruleset, settings, seed), Random(seed)
        assert _try(game, rng, ["organiser/paper"]), "The take-over cannot begin."
        steps: list[Answer] = []
        for n in range(40 * _RULINGS):
            draft = game.drafted(steps)
            if n >= _RULINGS and is_legal(game.view(ORGANISER), game.decision(ORGANISER, PUBLISH), {"rulings": steps}):
                break
            ruling = rng.choice(draft.paper_rulings(ORGANISER))
            if (answer := legal_answer(draft, ORGANISER, ruling, rng)) is not None:
                steps.append({"decision": ruling.id, "answer": answer})
        everything_shown(game.drafted(steps), game.view(ORGANISER).viewer)
        outcome = game.submit(ORGANISER, PUBLISH, {"rulings": steps})
        assert any(event.key == "paper.published" for event in outcome.events)
        for _ in islice(bots.play(game), 3):
            everything_shown(game, game.view(game.seats[0]).viewer)
        for _ in bots.play(game):
            pass


def _start(ruleset: AnyRuleset, settings: HouseRules, seed: int) -> tuple[Game, Bots]:
    return open_game(ruleset, settings, min(_PLAYERS, ruleset.usual_players), seed), Bots(Random(seed))


def _try(game: Game, rng: Random, offered: list[str]) -> bool:
    decision = game.decision(ORGANISER, rng.choice(offered))
    if (answer := legal_answer(game, ORGANISER, decision, rng)) is None:
        return False
    for event in game.submit(ORGANISER, decision.id, answer).events:
        game.wording()(game.ruleset.message(event))
    return True
