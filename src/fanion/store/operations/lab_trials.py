"""The balance lab's queue. Experiments run one at a time, in processes that give way to the server's own work."""

import json
import time
from enum import StrEnum
from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError

from fanion.engine import Refusal, say
from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.ruleset.serialising import dump, load, upgraded_settings
from fanion.simulation.experiments import all_cores, run_experiment
from fanion.simulation.runs import Experiment
from fanion.simulation.tallies import Result
from fanion.store import clock, codes
from fanion.store.locks import transact
from fanion.store.models import Trial
from fanion.store.operations import background_loop

MOST_RUNS = 2000
MOST_MINUTES = 10
MOST_WAITING = 3
KEPT = 20
"""How many idle trials each organiser keeps. `MOST_WAITING` is for each organiser too."""
_MOST_JOBS = 8
_ABANDONED = 180
"""After this many seconds of silence, a running trial's server is taken for dead."""


class Stage(StrEnum):
    READY = "ready"
    WAITING = "waiting"
    RUNNING = "running"
    STOPPING = "stopping"
    DONE = "done"
    FAILED = "failed"


UNDER_WAY = (Stage.WAITING, Stage.RUNNING, Stage.STOPPING)


def begun_by(owner: User) -> list[Trial]:
    return list(owner.trials.exclude(stage=Stage.READY).order_by("-at").only("name", "at", "owner"))


def experiment_of(trial: Trial) -> Experiment:
    found: Experiment = load(Experiment, json.loads(trial.experiment))
    for settings in found.variants:
        upgraded_settings(find_ruleset(found.ruleset), trial.ruleset_version, settings)
    return found


def board_of(trial: Trial) -> dict[str, Any]:
    return upgraded_settings(find_ruleset(experiment_of(trial).ruleset), trial.ruleset_version, json.loads(trial.board))


def _columns(experiment: Experiment, board: dict[str, Any]) -> dict[str, Any]:
    version = find_ruleset(experiment.ruleset).version.ruleset
    return {"experiment": json.dumps(dump(experiment)), "board": json.dumps(board), "ruleset_version": version}


def result_of(trial: Trial) -> Result | None:
    return load(Result, json.loads(trial.result)) if trial.result else None


def prepare(owner: User, name: str, experiment: Experiment, board: dict[str, Any]) -> Trial:
    with transact():
        idle = owner.trials.exclude(stage__in=UNDER_WAY).order_by("-at")
        owner.trials.filter(pk__in=list(idle.values_list("pk", flat=True)[KEPT - 1 :])).delete()
        return owner.trials.create(
            id=codes.random_code(10).lower(),
            name=name,
            **_columns(experiment, board),
            stage=Stage.READY,
            at=clock.now(),
        )


def queue(trial: Trial, experiment: Experiment, against: str) -> None:
    """Queues a trial, whose result will replace any earlier one. A trial that is under way is left alone."""
    for settings in experiment.variants:
        experiment.open(settings)
    with transact():
        if trial.owner.trials.filter(stage__in=UNDER_WAY).exclude(pk=trial.pk).count() >= MOST_WAITING:
            raise Refusal(say("You have {n} trials under way. Wait for one, or stop it.", n=MOST_WAITING))
        Trial.objects.filter(pk=trial.pk).exclude(stage__in=UNDER_WAY).update(
            **_columns(experiment, board_of(trial)),
            against=against,
            stage=Stage.WAITING,
            done=0,
            result="",
            at=clock.now(),
        )


def stop(trial: Trial) -> None:
    with transact():
        Trial.objects.filter(pk=trial.pk, stage=Stage.WAITING).update(stage=Stage.READY)
        Trial.objects.filter(pk=trial.pk, stage=Stage.RUNNING).update(stage=Stage.STOPPING)


def ahead_of(trial: Trial) -> int:
    others = Trial.objects.exclude(pk=trial.pk)
    return others.filter(running=True).count() + others.filter(stage=Stage.WAITING, at__lt=trial.at).count()


def run_next() -> None:
    """Runs the oldest waiting trial. A server that shuts down puts its trial back in the queue."""
    if not (trial := _claim()):
        return
    ours, deadline, last_saved = Trial.objects.filter(pk=trial.pk), time.monotonic() + 60 * MOST_MINUTES, 0.0

    def going_on(done: int) -> bool:
        nonlocal last_saved
        if time.monotonic() - last_saved > 1:
            last_saved = time.monotonic()
            with transact():
                if not ours.filter(stage=Stage.RUNNING).update(done=done, at=clock.now()):
                    return False
        return not background_loop.stopping.is_set() and time.monotonic() < deadline

    outcome: dict[str, Any] = {"stage": Stage.FAILED}
    try:
        result = run_experiment(experiment_of(trial), min(all_cores(), _MOST_JOBS), going_on=going_on, background=True)
        done = {"stage": Stage.DONE, "result": json.dumps(dump(result))}
        outcome = {"stage": Stage.WAITING, "done": 0} if background_loop.stopping.is_set() else done
    finally:
        with transact():
            ours.update(running=None, **outcome)


def _claim() -> Trial | None:
    if not Trial.objects.filter(stage__in=UNDER_WAY).exists():
        return None
    try:
        with transact():
            abandoned = Trial.objects.filter(running=True, at__lt=clock.now() - _ABANDONED)
            abandoned.update(running=None, stage=Stage.FAILED)
            waiting = Trial.objects.filter(stage=Stage.WAITING)
            first = None if Trial.objects.filter(running=True).exists() else waiting.order_by("at").first()
            taken = first and waiting.filter(pk=first.pk).update(running=True, stage=Stage.RUNNING, at=clock.now())
    except IntegrityError:
        return None
    return first if taken else None
