"""Measures Fanion against its targets."""

import argparse
import importlib
import platform
import time

from bench import profiles, subjects
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.simulation.experiments import all_cores


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    parser.add_argument("subjects", nargs="*", metavar="SUBJECT", help=f"{', '.join(subjects.NAMES)}; by default, all")
    parser.add_argument(
        "--profile", nargs="*", choices=list(installed_rulesets()), help="show where their time goes instead"
    )
    chosen = parser.parse_args()
    if unknown := [name for name in chosen.subjects if name not in subjects.NAMES]:
        parser.error(f"there is no subject named {unknown[0]}. Choose from {', '.join(subjects.NAMES)}.")
    if chosen.subjects and chosen.profile is not None:
        parser.error("--profile takes rulesets, and no subject.")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {all_cores()} cores")
    if chosen.profile is None:
        _measure(chosen.subjects or subjects.NAMES, parser)
    else:
        for ruleset in chosen.profile or installed_rulesets():
            print("", *profiles.lines(ruleset), sep="\n")


def _measure(names: list[str], parser: argparse.ArgumentParser) -> None:
    try:
        modules = {name: importlib.import_module(f"{subjects.__name__}.{name}") for name in names}
    except ModuleNotFoundError as error:
        parser.error(f"{error.name} is not installed. `make bench` installs it.")
    started, missed = time.perf_counter(), 0
    for name, module in modules.items():
        print(f"\n{name}: {module.__doc__}", flush=True)
        for figure in module.measure():
            missed += not figure.met
            print(f"  {figure}", flush=True)
    print(f"\nTargets missed: {missed}. It took {time.perf_counter() - started:.0f} s.")


if __name__ == "__main__":
    main()
