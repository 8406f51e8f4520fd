"""The choice of a new campaign's map: one of the organiser's own, or else the one that its rules give."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest

from fanion.boards import sketch_checks
from fanion.engine import Message
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.store.library import club_maps
from fanion.store.models import ClubMap


@dataclass
class MapChoice:
    ruleset: AnyRuleset
    options: list[ClubMap]
    chosen: ClubMap | None

    @cached_property
    def settings(self) -> dict[str, Any]:
        """Returns the settings that put a campaign on the chosen map. Raises a `Refusal` if the map is empty."""
        return club_maps.settings_of(self.chosen) if self.chosen else {}

    def flaws(self, players: int) -> list[Message]:
        return list(sketch_checks.flaws(club_maps.sketch_of(self.chosen), self.ruleset, players)) if self.chosen else []


def linked_map(request: HttpRequest) -> ClubMap | None:
    """Returns the map that the editor's "Play on it" link names, if any."""
    assert isinstance(request.user, User)
    return club_maps.maps_of(request.user).filter(pk=request.GET.get("map", "").replace("\0", "")).first()


def read_choice(request: HttpRequest, ruleset: AnyRuleset, wanted: str | None) -> MapChoice:
    assert isinstance(request.user, User)
    options = list(club_maps.maps_of(request.user, ruleset))
    return MapChoice(ruleset, options, next((each for each in options if each.pk == wanted), None))
