"""An organiser's draft of the rules, which is saved at each edit and follows changes that others apply."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from fanion.engine import ORGANISER, Refusal, say
from fanion.store.campaigns import drafts
from fanion.store.models import Campaign

Plain = dict[str, Any]
"""Settings as plain data."""
_MOST_UNDONE = 30
_LONGEST = 1_000_000
"""The most characters of JSON that the rules may come to. What can be undone takes as many again."""
_ABSENT = object()


@dataclass(slots=True)
class RulesDraft:
    base: Plain
    """The rules in force, as the draft last saw them."""
    settings: Plain
    earlier: list[Plain] = field(default_factory=list)
    """What undoing goes back to, the latest last."""
    unread: dict[str, str] = field(default_factory=dict)
    """What was typed for a word and could not be read, by the word's id."""
    typing: list[str] = field(default_factory=list)
    """The tab, the word and the text of the last edit, if it was typed. More typing there replaces that edit."""
    revision: int = 0
    """Counts the edits that were not typed. A button of an earlier revision does nothing."""
    last_tap: list[str] = field(default_factory=list)
    """The last button that changed the draft, and the word that it opened, in case it is sent again."""

    def change_to(self, settings: Plain) -> None:
        if len(json.dumps(settings)) > _LONGEST:
            raise Refusal(say("The rules would be over {n} characters long. Shorten some texts first.", n=_LONGEST))
        self.earlier = [*self.earlier, self.settings][-_MOST_UNDONE:]
        while len(json.dumps(self.earlier[:-1])) > _LONGEST:
            del self.earlier[0]
        self.settings = settings

    def undo(self) -> None:
        if self.earlier:
            self.settings = self.earlier.pop()

    def follow(self, in_force: Plain) -> None:
        """Takes in what others have applied. Where both have changed one thing, the draft keeps its own."""
        if not same(self.base, in_force):
            self.settings, *self.earlier = (
                _merged(self.base, each, in_force) for each in (self.settings, *self.earlier)
            )
            self.base = in_force


def recall(campaign: Campaign, account: int, in_force: Plain) -> RulesDraft:
    stored = drafts.recall(campaign, ORGANISER, _about(account))
    draft = RulesDraft(**json.loads(stored)) if stored else RulesDraft(in_force, in_force)
    draft.follow(in_force)
    return draft


def keep(campaign: Campaign, account: int, draft: RulesDraft) -> None:
    """It is kept as text, since a database's own JSON may reorder keys, and rewards run in their order."""
    drafts.keep(campaign, ORGANISER, _about(account), json.dumps(asdict(draft)))


def discard(campaign: Campaign, account: int) -> None:
    drafts.discard(campaign, ORGANISER, _about(account))


def same(one: Any, other: Any) -> bool:
    """Compares plain data, with the order of its keys."""
    return one is other or (_ABSENT not in (one, other) and json.dumps(one) == json.dumps(other))


def _about(account: int) -> str:
    """Each account has its own draft, since an organiser who plays must not see the sealed briefings in another's."""
    return f"rules/{account}"


def _merged(base: Any, mine: Any, theirs: Any) -> Any:
    if same(mine, base):
        return theirs
    if same(theirs, base) or not all(isinstance(each, dict) for each in (base, mine, theirs)):
        return mine
    keys = theirs | mine if list(mine) == list(base) else mine | theirs
    merged = {key: _merged(*(each.get(key, _ABSENT) for each in (base, mine, theirs))) for key in keys}
    return {key: value for key, value in merged.items() if value is not _ABSENT}
