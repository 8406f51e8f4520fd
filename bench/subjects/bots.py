"""how often one sensible side wins among random ones, which must be above its share by more than chance"""

from collections.abc import Iterator

from bench.figures import Figure
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.simulation.experiments import all_cores, run_experiment
from fanion.simulation.runs import Experiment

_RUNS = 60


def measure() -> Iterator[Figure]:
    for ruleset in (name for name, rules in installed_rulesets().items() if rules.lab.sensible):
        tally = run_experiment(Experiment(ruleset=ruleset, runs=_RUNS, bots="mixed"), all_cores()).tallies[0]
        wins, share = tally.sensible_wins, 1 / tally.sides
        low, high = wins.interval()
        detail = f"{wins.hits} of {wins.tries}; 95% interval {low:.0%} to {high:.0%}"
        yield Figure(ruleset, f"{wins.rate:.0%}", f"over {share:.0%}", wins.beyond(share) == 1, detail)
