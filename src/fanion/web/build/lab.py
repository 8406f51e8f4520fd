"""The balance lab: a trial's form, its progress and its report."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header

from fanion.engine import Answer, Choice, Field, Number, Option, Refusal, say, verbatim
from fanion.engine.basics.wording import Wording
from fanion.engine.forms.reading import fill
from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.settings.schema import declared
from fanion.simulation.battle_model import Model
from fanion.simulation.reports import Report
from fanion.simulation.runs import Experiment
from fanion.store.library import saved_rules
from fanion.store.models import Trial
from fanion.store.operations import lab_trials
from fanion.web.build import lab_reports
from fanion.web.forms import posted
from fanion.web.site.access import creators_page
from fanion.web.site.html_wording import language
from fanion.web.site.rendering import page

_RUNS = (100, 300, 1000, lab_trials.MOST_RUNS)
_NOTHING, _ORIGINAL, _SAVED = "nothing", "original", "set:"


@creators_page
def trial_page(request: HttpRequest, trial_id: str) -> HttpResponse:
    trial = _own(request, trial_id)
    experiment, result = lab_trials.experiment_of(trial), lab_trials.result_of(trial)
    report = Report(experiment, result, language()) if result else None
    if "stop" in request.POST:
        lab_trials.stop(trial)
        return redirect(request.path)
    if report and "download" in request.GET:
        disposition = content_disposition_header(True, f"{experiment.ruleset}-lab.html") or ""
        return HttpResponse(lab_reports.standalone(report), headers={"Content-Disposition": disposition})
    form = fill(partial(_fields, trial, experiment), posted.nest(request.POST), posted.read)
    error = form.errors[0] if form.errors else None
    if request.method == "POST" and not error:
        try:
            lab_trials.queue(trial, _as_asked(trial, experiment, form.answer), form.answer["against"])
            return redirect(request.path)
        except Refusal as refusal:
            error = refusal
    rules = find_ruleset(experiment.ruleset)
    return page(
        request,
        "lab.html",
        status=400 if error else 200,
        text=Wording(language(), rules.locale),
        trial=trial,
        runs=experiment.runs,
        under_way=trial.stage in lab_trials.UNDER_WAY,
        ahead=lab_trials.ahead_of(trial),
        pulse=_pulse(trial),
        report=lab_reports.fragment(report) if report else None,
        form=form,
        error=error,
        tried=True,
        most_minutes=lab_trials.MOST_MINUTES,
    )


@creators_page
def pulse(request: HttpRequest, trial_id: str) -> HttpResponse:
    return HttpResponse(_pulse(_own(request, trial_id)), content_type="text/plain")


def _pulse(trial: Trial) -> str:
    return f"{trial.stage}.{trial.done}.{lab_trials.ahead_of(trial)}"


def _own(request: HttpRequest, trial_id: str) -> Trial:
    assert isinstance(request.user, User)
    return get_object_or_404(request.user.trials, pk=trial_id)


def _fields(trial: Trial, experiment: Experiment, answer: Answer) -> Iterator[Field]:
    counts = [Option(str(runs), verbatim(runs)) for runs in _RUNS]
    finer = say("More campaigns find smaller flaws, and take longer.")
    yield Choice("runs", say("Campaigns"), counts, initial=str(experiment.runs or _RUNS[1]), help=finer)
    others = [Option(_NOTHING, say("Nothing")), Option(_ORIGINAL, say("The original rules"))]
    others += [Option(_SAVED + name, verbatim(name)) for name in saved_rules.names(trial.owner, experiment.ruleset)]
    against = trial.against if trial.against in (option.value for option in others) else _NOTHING
    yield Choice("against", say("Compare with"), others, initial=against)
    kinds = [Option("sensible", say("They try to win")), Option("random", say("They play at random"))]
    yield Choice("bots", say("Bots"), kinds, initial=experiment.bots)
    model = experiment.model
    yield Number("points_edge", say("Twice the points win, in %"), 50, 99, 5, initial=model.points_edge)
    yield Number("skill_edge", say("A good player beats an average one, in %"), 50, 99, 5, initial=model.skill_edge)
    yield Number("no_shows", say("Battles that a side misses, in %"), 0, 100, 5, initial=model.no_shows)


def _as_asked(trial: Trial, experiment: Experiment, answer: Answer) -> Experiment:
    """Returns the experiment that the form asks for. The rules that it is compared with get the same map."""
    columns = declared(find_ruleset(experiment.ruleset).settings).columns
    board = {name: value for name, value in experiment.settings.items() if not columns[name].about.form}
    other: dict[str, Any] = {}
    if answer["against"].startswith(_SAVED):
        other = saved_rules.find(trial.owner, experiment.ruleset, answer["against"].removeprefix(_SAVED)) or {}
    return replace(
        experiment,
        runs=int(answer["runs"]),
        against=None if answer["against"] == _NOTHING else other | board | lab_trials.board_of(trial),
        bots=answer["bots"],
        model=Model(answer["points_edge"], answer["skill_edge"], answer["no_shows"]),
    )
