"""What happened, in the form that the journal keeps."""

from dataclasses import dataclass, field
from typing import Any

from fanion.engine.messages import say
from fanion.engine.seats import PUBLIC, Audience


@dataclass(slots=True)
class Roll:
    purpose: str
    sides: int
    faces: list[int]
    seed: str | None
    """The name of the seed that gave the faces, or None for real dice typed in."""


@dataclass(slots=True)
class Sum:
    """One change to a stock or score: its terms, each a wording key and an amount, and the balance after it."""

    holder: str
    account: str
    terms: list[tuple[str, int]]
    balance: int

    @property
    def change(self) -> int:
        return sum(amount for _, amount in self.terms)


@dataclass(slots=True)
class Event:
    key: str
    args: dict[str, Any]
    rule: str | None = None
    audience: Audience = PUBLIC
    topic: str | None = None
    """The battle that it belongs to."""
    rolls: list[Roll] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)


# Keys are part of the stored format: reword freely, never rename. `{dice}` stands for the event's rolls,
# and `{dice1}` for the first alone.
ENGINE_EVENTS = {
    "campaign.opened": say("The campaign opens with {players:# player|# players}."),
    "deadline.missed": say("The deadline passes with no answer from {who:seat}."),
    "organiser.extended": say("The organiser extends the deadlines by {n:# hour|# hours}."),
    "orders.sealed": say("{who:seat}’s orders are in."),
    "orders.changed": say("{who:seat}’s orders are sealed again."),
    "room.proposed": say("{who:seat} makes a proposal."),
    "room.proposed_because": say("{who:seat} makes a proposal: “{note:prose}”"),
    "room.adopted": say("{who:seat} adopts the proposal of {other:seat}."),
    "room.said": say("{who:seat}: “{note:prose}”"),
    "referee.joined": say("Another referee joins, by the referees’ link."),
    "seat.claimed": say("{who:seat} joins the campaign."),
    "seat.reissued": say("The organiser issues a new invitation for the seat of {who:seat}. Its holder is signed out."),
    "seat.reinvited": say("The organiser issues a new invitation for the empty seat of {who:seat}."),
    "take_back.asked": say("{who:seat} asks to take back a mis-tap."),
    "take_back.refused": say("{who:seat} does not agree: the act of {other:seat} stands."),
    "take_back.agreed": say("{who:seat} lets {other:seat} take it back. {n:# entry is|# entries are} struck."),
    "books.mended": say("The books are put right."),
    "term.struck": say("struck"),
    "seed.sealed": say("Dice seed {name} is sealed. Its fingerprint is {hash}."),
    "seed.revealed": say("Dice seed {name} is revealed: {seed}."),
    "battle.reported": say("{who:seat} reports the battle of {place:place}."),
    "battle.amended": say("{who:seat} sends a new report of the battle of {place:place} (revision {revision})."),
    "battle.confirmed": say("{who:seat} confirms the report of the battle of {place:place}."),
    "battle.unopposed": say("The report of the battle of {place:place} stands, as nobody disputed it in time."),
    "battle.disputed": say("{who:seat} disputes the report of the battle of {place:place}: “{reason:prose}”"),
    "battle.annexed": say("{who:seat} completes their part of the report of {place:place}."),
    "battle.overdue": say("The battle of {place:place} was not reported in time. It falls to the organiser."),
    "battle.ruled": say("The organiser settles the battle of {place:place}."),
    "battle.ruled_because": say("The organiser settles the battle of {place:place}: “{reason:prose}”"),
}
