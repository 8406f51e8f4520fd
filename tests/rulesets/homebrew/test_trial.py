"""The builder's trial game."""

from fanion.engine.forms.reading import fill
from fanion.rulesets.homebrew import RULESET
from tests.rulesets.homebrew.random_systems import as_settings
from tests.rulesets.homebrew.table import ENGLISH, counters, give, when


def trial(rewards, seed=0, **answer):
    """Returns each side's terms, and its notes. They are worded by a reader who knows nothing of the draft."""
    questions, rewards = {"painted": {"name": "Painted"}}, {f"reward{n}": each for n, each in enumerate(rewards)}
    settings = as_settings({"counters": counters(), "questions": questions, "rewards": rewards})
    report = fill(lambda so_far: RULESET.builder.trial_fields(settings, so_far), answer).answer
    found = {}
    for share in RULESET.builder.trial(settings, report, seed):
        terms = [(ENGLISH(term.name), term.low) for gain in share.gains for term in gain.terms]
        found[share.holder] = [*terms, *map(ENGLISH, share.notes)]
    return found


def test_the_trial_game_shows_what_each_side_would_get_under_the_drafts_own_names():
    offer = {"do": "offer", "options": [give(1), give(2)]}
    rewards = [
        when("wins", give(3), name="Victory"),
        when("wins", give(1), only_if=[{"test": "margin", "n": 20}], name="Rout"),
        when("answers", offer, question="painted", name="Fresh paint"),
    ]
    assert trial(rewards, score1=45, score2=20) == {"p1": [("Victory", 3), ("Rout", 1)], "p2": []}
    assert trial(rewards, result="lost", score1=20, score2=25, **{"painted-p1": True}) == {
        "p1": ["Player 1 has a choice to make, for “Fresh paint”."],
        "p2": [("Victory", 3)],
    }


def test_a_reward_with_a_mistake_sits_the_trial_out():
    rewards = [when("wins", give("2D"), name="Plunder"), when("wins", give(3), name="Victory")]
    assert trial(rewards)["p1"] == [("Victory", 3)]


def test_the_trials_dice_follow_its_seed():
    rewards = [when("wins", give("D3"), name="Plunder")]
    assert trial(rewards, 7) == trial(rewards, 7)
    assert {trial(rewards, seed)["p1"][0][1] for seed in range(30)} == {1, 2, 3}
