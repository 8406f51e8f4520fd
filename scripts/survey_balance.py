"""Runs the lab on the shipped maps, and on the other answer to each yes-or-no rule. The docs' figures come from it."""

import argparse
from collections.abc import Iterator
from dataclasses import replace

from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.ruleset.serialising import dump
from fanion.simulation.experiments import all_cores, run_experiment
from fanion.simulation.reports import Report
from fanion.simulation.runs import Experiment

SEED = 2
RUNS = {
    "callistrae": (1000, 400),
    "amjh": (1000, 400),
    "cerberus": (600, 300),
    "cybion": (600, 150),
    "coe": (2000, 1000),
}
"""For a map, and for a rule."""
GENERATED = {"generated": True}


def maps(usual: Experiment) -> Iterator[Experiment]:
    # The ready sub-sector is drawn by hand, with a different start for each camp, so it gets a closer look.
    yield replace(usual, runs=5 * usual.runs) if usual.ruleset == "cerberus" else usual
    match usual.ruleset:
        case "callistrae":
            yield from (replace(usual, players=players) for players in range(2, 13) if players != 4)
        case "amjh":
            yield replace(usual, players=3, settings={"teams": 3})
            yield replace(usual, settings={"teams": 4})
        case "cerberus":
            yield from (replace(usual, settings=GENERATED, map_seed=seed) for seed in range(3))


def rules(usual: Experiment) -> Iterator[Experiment]:
    for name, value in dump(find_ruleset(usual.ruleset).settings()).items():
        if isinstance(value, bool) and name not in GENERATED:
            yield replace(usual, against={name: not value})
    if usual.ruleset == "cerberus":
        yield replace(usual, against={"cautious_camps": []})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", metavar="RULESET", default=list(RUNS), help="by default, all")
    parser.add_argument("--only", choices=["maps", "rules"])
    chosen = parser.parse_args()
    if unknown := [name for name in chosen.rulesets if name not in RUNS]:
        parser.error(f"there is no ruleset named {unknown[0]}. Choose from {', '.join(RUNS)}.")
    for name in chosen.rulesets:
        for subject, runs in zip((maps, rules), RUNS[name], strict=True):
            wanted = chosen.only in (None, subject.__name__)
            for each in subject(Experiment(ruleset=name, runs=runs, seed=SEED)) if wanted else ():
                report = Report(each, run_experiment(each, all_cores()), "en")
                print(f"== {name}, {len(report.game.seats)} players, map {each.map_seed}", *each.variants)
                print(report.as_text(), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
