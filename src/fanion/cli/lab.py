"""`fanion simulate`: the balance lab."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fanion.cli.rules_and_lists import AsJson, Language, SettingsFile, changes_in
from fanion.engine.ruleset.installed import find_ruleset
from fanion.simulation import reports
from fanion.simulation.battle_model import Model
from fanion.simulation.experiments import all_cores, run_experiment
from fanion.simulation.json_report import as_data
from fanion.simulation.runs import Experiment

_USUAL = Model()


class Bots(StrEnum):
    RANDOM = "random"
    SENSIBLE = "sensible"
    MIXED = "mixed"


def simulate(
    ruleset: str,
    runs: Annotated[int, typer.Option(min=1, help="How many campaigns.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed plays the same campaigns.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, max=60, help="How many processes. By default, one a core.")] = None,
    players: Annotated[int | None, typer.Option(help="By default, the ruleset's usual number.")] = None,
    bots: Annotated[Bots, typer.Option(help="Mixed: one sensible side against random ones.")] = Bots.SENSIBLE,
    absent: Annotated[float, typer.Option(min=0, max=1, help="The share of decisions left to the deadline.")] = 0,
    settings: SettingsFile = None,
    against: Annotated[Path | None, typer.Option(help="Other house rules, to compare on the same seeds.")] = None,
    map_seed: Annotated[int | None, typer.Option(help="Of the generated map. By default, the seed.")] = None,
    points_edge: Annotated[
        int, typer.Option(min=50, max=99, help="% of wins for an army of twice the points.")
    ] = _USUAL.points_edge,
    skill_edge: Annotated[
        int, typer.Option(min=50, max=99, help="% of wins for a good player against an average one.")
    ] = _USUAL.skill_edge,
    no_shows: Annotated[int, typer.Option(min=0, max=100, help="% of battles that a side misses.")] = _USUAL.no_shows,
    save: Annotated[Path | None, typer.Option(help="Write each campaign's archive into this folder.")] = None,
    report: Annotated[Path | None, typer.Option(help="Write the report into this HTML file.")] = None,
    lang: Language = Language.EN,
    as_json: AsJson = False,
) -> None:
    """Have bots play whole campaigns, and say how balanced they were. Ctrl+C reports on those done so far."""
    experiment = Experiment(
        ruleset=find_ruleset(ruleset).name,
        runs=runs,
        players=players,
        settings=changes_in(settings),
        against=changes_in(against) if against else None,
        seed=seed,
        map_seed=seed if map_seed is None else map_seed,
        bots=bots.value,
        absent=absent,
        model=Model(points_edge, skill_edge, no_shows),
    )
    # A folder that cannot be written to is found out before the wait.
    if save:
        save.mkdir(parents=True, exist_ok=True)
    if report:
        report.touch()
    with typer.progressbar(length=runs, file=sys.stderr, hidden=not sys.stderr.isatty(), show_pos=True) as bar:

        def going_on(done: int) -> bool:
            bar.update(done - bar.pos)
            return True

        result = run_experiment(experiment, jobs or all_cores(), save=save, going_on=going_on)
    findings = reports.Report(experiment, result, lang)
    if report:
        from fanion.web.build.lab_reports import standalone

        report.write_text(standalone(findings), encoding="utf-8")
    print(json.dumps(as_data(result)) if as_json else findings.as_text())
    if any(tally.stuck for tally in result.tallies):
        raise typer.Exit(1)
    if result.tallies[0].runs < runs:
        raise typer.Exit(130)
