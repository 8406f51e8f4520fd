"""Upgrades the rows that are stored beside a campaign's journal, when the campaign itself is upgraded."""

from fanion.engine import ORGANISER, Game
from fanion.engine.ruleset.upgrades import Upgrade, Version, steps_since, upgrade_decision_id, upgrade_ruling
from fanion.store.campaigns import journal_rows, turn_index
from fanion.store.models import Campaign


def upgrade_rows(campaign: Campaign, game: Game, stored: Version) -> None:
    """Upgrades the rows that version `stored` wrote. `game` is the campaign in today's shape."""
    steps = steps_since(stored, game.ruleset.upgrades)
    if any(step.event or step.battle for step in steps):
        journal_rows.index_again(campaign, game.ruleset)
    if any(step.command for step in steps):
        _upgrade_decision_ids(campaign, steps)
    turn_index.retitle(campaign, game)
    campaign.touch()


def _upgrade_decision_ids(campaign: Campaign, steps: list[Upgrade]) -> None:
    for notice in campaign.notices.all():
        notice.about = upgrade_decision_id(steps, notice.about)
        notice.save()
    for draft in campaign.drafts.all():
        if (draft.author, draft.about) == (ORGANISER, "draft"):
            draft.data["steps"] = [step | upgrade_ruling(steps, step) for step in draft.data["steps"]]
        else:
            draft.about = upgrade_decision_id(steps, draft.about)
        draft.save()
