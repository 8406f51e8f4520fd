"""Keeps forms that were begun and not confirmed, so that they can be finished later or on another phone."""

from typing import Any

from fanion.store.locks import transact
from fanion.store.models import Campaign


def keep(campaign: Campaign, author: str, about: str, data: Any) -> None:
    if recall(campaign, author, about) != data:
        with transact(campaign.pk):
            campaign.drafts.update_or_create(author=author, about=about, defaults={"data": data})


def discard(campaign: Campaign, author: str, about: str) -> None:
    if recall(campaign, author, about) is not None:
        with transact(campaign.pk):
            campaign.drafts.filter(author=author, about=about).delete()


def recall(campaign: Campaign, author: str, about: str) -> Any:
    draft = campaign.drafts.filter(author=author, about=about).first()
    return draft.data if draft else None
