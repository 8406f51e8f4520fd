"""The database's tables. The journal is the record, and snapshots and indexes are derived from it."""

from fanion.store.models.campaigns import HALL_CODE_LENGTH, Campaign, DeletedCampaign
from fanion.store.models.installation import Attempt, Deputy, Installation
from fanion.store.models.joining import JoinLink, JoinRequest
from fanion.store.models.journal import Entry, Frame, Line, Mention, Part, PastBattle, Period
from fanion.store.models.library import ClubMap, HouseRules, MapPicture, MapVersion, Trial
from fanion.store.models.notices import Notice, Subscription, Webhook
from fanion.store.models.people import INVITATION_LENGTH, FormerHolder, Person, Seat
from fanion.store.models.writings import Draft, KeptAnswer, Note, Photo, Story, Written

__all__ = [
    "HALL_CODE_LENGTH",
    "INVITATION_LENGTH",
    "Attempt",
    "Campaign",
    "ClubMap",
    "DeletedCampaign",
    "Deputy",
    "Draft",
    "Entry",
    "FormerHolder",
    "Frame",
    "HouseRules",
    "Installation",
    "JoinLink",
    "JoinRequest",
    "KeptAnswer",
    "Line",
    "MapPicture",
    "MapVersion",
    "Mention",
    "Note",
    "Notice",
    "Part",
    "PastBattle",
    "Period",
    "Person",
    "Photo",
    "Seat",
    "Story",
    "Subscription",
    "Trial",
    "Webhook",
    "Written",
]
