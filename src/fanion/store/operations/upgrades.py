"""Finds the campaigns that an earlier version stored, and upgrades each in a transaction of its own."""

import json
import logging

from django.db.models import OuterRef, Subquery

from fanion.engine import Refusal, say
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.engine.ruleset.serialising import Unreadable
from fanion.engine.ruleset.upgrades import Version
from fanion.store.campaigns import loading, write_path
from fanion.store.models import Campaign, Entry

log = logging.getLogger(__name__)


def outdated() -> list[str]:
    """Lists the ids of the campaigns that need an upgrade and can take it. One that cannot is logged."""
    last_header = Entry.objects.filter(campaign=OuterRef("pk"), number=OuterRef("version")).values("header")
    rulesets, found = installed_rulesets(), []
    rows = Campaign.objects.filter(ruleset__in=rulesets).values_list("pk", "ruleset", Subquery(last_header))
    for campaign_id, ruleset, header in rows:
        if Version.of(json.loads(header)) != rulesets[ruleset].version:
            try:
                loading.open_game(Campaign.objects.get(pk=campaign_id))
                found.append(campaign_id)
            except Unreadable as refusal:
                log.error("Campaign %s is left as it is. %s", campaign_id, refusal)
            except Exception:
                log.exception("Campaign %s is left as it is, since its upgrade failed.", campaign_id)
    return found


def upgrade(campaign_id: str) -> None:
    """Upgrades a campaign, which opening it for writing is enough to do."""
    with write_path.writing(campaign_id):
        pass


def upgrade_each(campaign_ids: list[str]) -> None:
    """Upgrades these campaigns. One that fails is left as it was, and holds up no other."""
    for campaign_id in campaign_ids:
        try:
            upgrade(campaign_id)
        except Exception:
            log.exception("Campaign %s is left as it is, since its upgrade failed.", campaign_id)


def upgrade_all_or_refuse() -> None:
    """Upgrades every campaign for a restore, which must not put anything in place that cannot be opened."""
    installed = Campaign.objects.filter(ruleset__in=installed_rulesets())
    for campaign_id, name in list(installed.values_list("pk", "name")):
        try:
            upgrade(campaign_id)
        except Unreadable as refusal:
            raise Refusal(say("{name}: {problem}", name=name, problem=refusal.message)) from None
