import pytest
from django.contrib.auth.models import User

from fanion.simulation import experiments
from fanion.store.library import saved_rules
from fanion.store.models import Trial
from fanion.store.operations import background_loop, lab_trials

SET_UP = {"name": "Isle", "ruleset": "callistrae", "players": 2, "house.chapter_turns": 2, "_map": 7, "_try": 1}


@pytest.fixture
def olive(client, db, time):
    client.force_login(User.objects.create_user("olive"))
    return client


@pytest.fixture
def during(monkeypatch):
    """Plays in this process, and calls what the test puts in the list after each run."""
    calls = []

    def run_experiment(experiment, jobs, *, going_on, background):
        def watched(done):
            for call in calls:
                call()
            return going_on(done) and done < 2

        return experiments.run_experiment(experiment, going_on=watched)

    monkeypatch.setattr(lab_trials, "run_experiment", run_experiment)
    return calls


def start(client, **asked):
    url = client.post("/new", SET_UP).url
    return url, client.post(url, {"runs": 100} | asked)


def stages():
    return sorted(Trial.objects.values_list("stage", flat=True))


def test_a_trial_takes_the_set_up_pages_rules_and_map_and_runs_outside_the_request(olive, during):
    saved_rules.save(User.objects.get(), "callistrae", "Rich", {"hex_yield": 3, "chapter_turns": 2})
    url, _ = start(olive, against="set:Rich", no_shows=0)
    asked = lab_trials.experiment_of(Trial.objects.get())
    assert (asked.settings, asked.against["hex_yield"], asked.map_seed) == ({"chapter_turns": 2}, 3, 7)
    assert "0 / 100" in olive.get(url).text
    lab_trials.run_next()
    assert "Against the other rules" in olive.get(url).text
    assert "stays away from 0% of battles" in olive.get(f"{url}?download").text


def test_one_runs_at_a_time_and_an_organiser_queues_only_three(olive, during):
    replies = [start(olive)[1] for _ in range(4)]
    assert "You have 3 trials under way" in replies[-1].text
    seen = []
    during += [lab_trials.run_next, lambda: seen.append(stages())]
    lab_trials.run_next()
    assert seen[0] == ["ready", "running", "waiting", "waiting"]


def test_stopping_reports_on_what_is_done(olive, during):
    url, _ = start(olive)
    during.append(lambda: olive.post(url, {"stop": 1}))
    lab_trials.run_next()
    assert "It was stopped after 1 of 100 runs." in olive.get(url).text


def test_a_server_that_stops_puts_its_trial_back_and_one_that_died_frees_the_lab(olive, during, time):
    start(olive)
    during.append(background_loop.stopping.set)
    lab_trials.run_next()
    background_loop.stopping.clear()
    assert stages() == ["waiting"]
    Trial.objects.update(stage="running", running=True)
    start(olive)
    during.clear()
    time.skip(hours=1)
    lab_trials.run_next()
    assert stages() == ["done", "failed"]


def test_a_bad_figure_is_named_and_kept_and_a_trial_is_its_owners_alone(olive):
    url, reply = start(olive, points_edge="120")
    assert "“120” is not a whole number from 50 to 99" in reply.text and 'value="120"' in reply.text
    assert stages() == ["ready"]
    olive.force_login(User.objects.create_user("rival"))
    assert olive.get(url).status_code == olive.get(f"{url}pulse").status_code == 404
