"""What players write and photograph of a battle. It lives beside the journal, so that it can be changed or erased."""

from dataclasses import dataclass
from typing import Any

from fanion.engine import Refusal, say
from fanion.formats.photos import to_jpeg
from fanion.store.locks import transact
from fanion.store.models import Campaign

LONGEST_STORY = 10_000
MOST_PHOTOS = 8
"""For one author and one battle."""
PORTRAIT = "portrait"
"""Stands where a photo's battle would."""


@dataclass(frozen=True, slots=True)
class Tale:
    """Checked and ready to save."""

    campaign: Campaign
    battle: str
    author: str
    text: str
    photos: list[bytes]

    def save(self) -> None:
        where: dict[str, Any] = {"battle": self.battle, "author": self.author}
        with transact():
            if self.text:
                self.campaign.stories.update_or_create(**where, defaults={"text": self.text})
            else:
                self.campaign.stories.filter(**where).delete()
            for jpeg in self.photos:
                self.campaign.photos.create(**where, jpeg=jpeg)
            self.campaign.drafts.filter(author=self.author, about=self.battle).delete()
            self.campaign.touch()


def prepare(campaign: Campaign, battle: str, author: str, text: str, photos: list[tuple[str, bytes]]) -> Tale:
    """`photos` are uploads, each with its file's name."""
    text = text.replace("\0", "").replace("\r\n", "\n").strip()
    if len(text) > LONGEST_STORY:
        raise Refusal(say("The story has {n} characters, and the limit is {most}.", n=len(text), most=LONGEST_STORY))
    if campaign.photos.filter(battle=battle, author=author).count() + len(photos) > MOST_PHOTOS:
        raise Refusal(say("You can add at most {n} photos to a battle.", n=MOST_PHOTOS))
    return Tale(campaign, battle, author, text, [to_jpeg(name, data) for name, data in photos])


def text_so_far(campaign: Campaign, battle: str, author: str) -> str:
    """The author's unsent draft or, failing that, their saved story."""
    if draft := campaign.drafts.filter(author=author, about=battle).first():
        return str(draft.data)
    story = campaign.stories.filter(battle=battle, author=author).first()
    return story.text if story else ""


def set_portrait(campaign: Campaign, seat: str, upload: tuple[str, bytes] | None) -> None:
    """A seat has one, which this replaces or takes away."""
    jpeg = to_jpeg(*upload) if upload else None
    with transact():
        campaign.photos.filter(battle=PORTRAIT, author=seat).delete()
        if jpeg:
            campaign.photos.create(battle=PORTRAIT, author=seat, jpeg=jpeg)
        campaign.touch()


def portraits(campaign: Campaign) -> dict[str, int]:
    """Each one's photo, by seat."""
    return dict(campaign.photos.filter(battle=PORTRAIT).values_list("author", "pk"))
