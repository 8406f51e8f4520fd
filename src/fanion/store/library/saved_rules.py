"""The sets of house rules that an organiser keeps for their next campaigns."""

import json
from typing import Any

from django.contrib.auth.models import User

from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.ruleset.serialising import upgraded_settings
from fanion.store.locks import transact
from fanion.store.models import HouseRules


def names(owner: User, ruleset: str) -> list[str]:
    return list(HouseRules.objects.filter(owner=owner, ruleset=ruleset).order_by("name").values_list("name", flat=True))


def find(owner: User, ruleset: str, name: str) -> dict[str, Any] | None:
    saved = HouseRules.objects.filter(owner=owner, ruleset=ruleset, name=name).first()
    if saved is None:
        return None
    return upgraded_settings(find_ruleset(ruleset), saved.ruleset_version, json.loads(saved.changes))


def save(owner: User, ruleset: str, name: str, changes: dict[str, Any]) -> None:
    with transact():
        saved = {"changes": json.dumps(changes), "ruleset_version": find_ruleset(ruleset).version.ruleset}
        HouseRules.objects.update_or_create(owner=owner, ruleset=ruleset, name=name, defaults=saved)


def forget(owner: User, ruleset: str, name: str) -> None:
    with transact():
        HouseRules.objects.filter(owner=owner, ruleset=ruleset, name=name).delete()
