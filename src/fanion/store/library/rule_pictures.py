"""The pictures that an organiser puts in a club's own rules: a banner, a briefing's, a section's.

A picture's name cannot be guessed, and is all that it takes to see it. A sealed briefing's is as secret as its text.
"""

import secrets

from django.db.models import QuerySet

from fanion.engine import ORGANISER, Refusal, say
from fanion.formats.photos import to_jpeg
from fanion.store.locks import transact
from fanion.store.models import Campaign, Photo

PREFIX = "picture/"
"""What such a photo's `battle` starts with. Its name follows."""
MOST = 200


def named(campaign: Campaign, name: str) -> QuerySet[Photo]:
    return campaign.photos.filter(battle=PREFIX + name)


def add(campaign: Campaign, file_name: str, data: bytes) -> str:
    """Stores an upload, and returns its name."""
    jpeg, name = to_jpeg(file_name, data), secrets.token_hex(12)
    with transact(campaign.pk):
        if campaign.photos.filter(battle__startswith=PREFIX).count() >= MOST:
            raise Refusal(say("A campaign’s rules take at most {n} pictures in all.", n=MOST))
        campaign.photos.create(battle=PREFIX + name, author=ORGANISER, jpeg=jpeg)
    return name


def is_known_to(photo: Photo, names: set[str]) -> bool:
    """Tells whether a reader who has seen these names may have the photo."""
    return not photo.battle.startswith(PREFIX) or photo.battle.removeprefix(PREFIX) in names
