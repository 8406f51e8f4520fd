"""The box in which a player writes a battle's story, on the report's form and on the battle sheet alike."""

from dataclasses import dataclass

from fanion.store.people import stories
from fanion.web.forms import posted
from fanion.web.site.access import Visit


@dataclass(frozen=True, slots=True)
class StoryBox:
    text: str
    edits: str
    """The version of the saved story that the text started from."""
    saved: str
    choice: str = ""
    """The version that the player has agreed to replace, after a clash."""

    @property
    def shown(self) -> str:
        return stories.version_of(self.text)

    @property
    def saved_version(self) -> str:
        return stories.version_of(self.saved)

    @property
    def unsaved(self) -> bool:
        return self.shown != self.saved_version

    @property
    def clashes(self) -> bool:
        return self.unsaved and self.edits != self.saved_version


def read(visit: Visit, battle: str, prefix: str) -> StoryBox:
    """Returns the box as it was posted or, failing that, with the player's draft.

    Unedited, it follows the saved story.
    """
    data, saved = visit.request.POST, stories.saved_text(visit.campaign, battle, visit.author)
    if f"{prefix}story" in data:
        text, edits = data.get(f"{prefix}story", "").replace("\0", ""), data.get("_story_edits", stories.version_of(""))
    else:
        text, edits = stories.recall_draft(visit.campaign, battle, visit.author) or (saved, stories.version_of(saved))
    version, choice = stories.version_of(saved), data.get("_story_choice", "")
    if stories.version_of(text) == version:
        return StoryBox(text, version, saved)
    if stories.version_of(text) == edits or choice == "saved":
        return StoryBox(saved, version, saved)
    return StoryBox(text, edits, saved, choice)


def keep_draft(visit: Visit, battle: str, prefix: str) -> None:
    """Keeps the text as a draft if it was edited since it was shown. An idle page must not bring back an old text."""
    data = visit.request.POST
    form_state = stories.version_of(data.get(f"{prefix}story", "")) != data.get("_story_shown", stories.version_of(""))
    if f"{prefix}story" in data and (form_state or data.get("_story_choice") == "saved"):
        box = read(visit, battle, prefix)
        stories.keep_draft(visit.campaign, battle, visit.author, box.text, box.edits)


def story_edit(visit: Visit, battle: str, prefix: str, photos: list[tuple[str, bytes]]) -> stories.StoryEdit:
    """Returns what the form asks to save. A form without the box leaves the story alone."""
    data, box = visit.request.POST, read(visit, battle, prefix)
    text = box.text if f"{prefix}story" in data else box.saved
    edits = box.saved_version if box.choice == box.saved_version or text == box.saved else box.edits
    removed = [] if prefix else list(filter(None, map(posted.page_number, data.getlist("remove"))))
    return stories.prepare(visit.campaign, battle, visit.author, text, photos, edits=edits, removed=removed)
