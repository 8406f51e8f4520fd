"""A clock that tests can move, and the real army lists, which live outside the repository."""

from pathlib import Path

import pytest
from django.core.cache import cache
from hypothesis import settings

from fanion.engine.game import MONDAY_NOON
from fanion.store import campaigns, clock
from tests.club import Club, LoadedDice

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

REAL_ROSTERS = Path(__file__).parents[2] / "shared" / "files" / "rosters"


class Clock:
    now = MONDAY_NOON

    def skip(self, *, hours):
        self.now += hours * 3600


@pytest.fixture
def time(monkeypatch):
    """Monday 5 January 2026 at noon UTC, until a test skips on."""
    fake = Clock()
    monkeypatch.setattr(clock, "now", lambda: fake.now)
    cache.clear()
    return fake


@pytest.fixture
def real_rosters():
    if not REAL_ROSTERS.is_dir():
        pytest.skip("The real army lists are not at ../shared/files/rosters")
    return REAL_ROSTERS


@pytest.fixture
def loaded_dice(monkeypatch):
    monkeypatch.setattr(campaigns, "SeededDice", LoadedDice)


@pytest.fixture
def club(db, time, loaded_dice):
    return Club.found()
