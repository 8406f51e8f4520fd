"""What the API sends and takes."""

from typing import Any

from ninja import Field, Schema


class Problem(Schema):
    message: str
    rule: str | None = None
    field: str | None = None


class CampaignSummary(Schema):
    id: str
    name: str
    ruleset: str
    url: str


class Claim(Schema):
    name: str


class Claimed(Schema):
    campaign: str
    seat: str
    token: str
    recovery_code: str


class OpenDecision(Schema):
    id: str
    title: str
    call: str = Field(description="must (play waits for it), should, invited, may or timed")
    rule: str | None
    due: int | None = Field(description="Seconds since the epoch")


class Awaited(Schema):
    seats: list[str]
    due: int | None


class Rank(Schema):
    seat: str
    rank: int
    figures: dict[str, int]
    score: str | None = Field(None, description="What ranks it, where that is not its first figure")


class CampaignView(CampaignSummary):
    version: int = Field(description="The number of the journal's last entry")
    seat: str | None
    over: bool
    names: dict[str, str]
    standings: list[Rank]
    waiting: list[Awaited]
    decisions: list[OpenDecision]
    state: dict[str, Any] = Field(description="By audience: the public state, and the drawers that the caller may open")


class Choice(Schema):
    value: str
    label: str
    price: str | None
    barred: Problem | None


class Input(Schema):
    name: str
    kind: str = Field(
        description="flag, choice, choices, place, point, track, sorting, number, text, moment, dice, group or section"
    )
    label: str
    required: bool
    initial: Any = None
    options: list[Choice] | None = None
    items: list[Choice] | None = Field(
        default=None, description="A sorting's: the answer maps each to one of the options"
    )
    low: int | None = None
    high: int | None = None
    count: int | None = None
    boxes: list[list[int]] | None = Field(
        default=None, description="A point `[x, y]` lies in one: least x and y, greatest x and y"
    )
    fields: list["Input"] | None = Field(None, description="Those of a section, or of a group's new row")


class DecisionForm(OpenDecision):
    fields: list[Input]


class Draft(Schema):
    decision: str
    answer: dict[str, Any] = Field(default_factory=dict, description="A field that is left out takes its initial value")


class Submission(Draft):
    key: str | None = Field(None, description="Sending the same key again acts once")
    quote: str | None = Field(None, description="From the preview: refused if the consequences have changed since")


class Consequence(Schema):
    label: str
    figure: str | None
    rule: str | None


class Checked(Schema):
    fields: list[Input] = Field(description="As they stand given this answer: later fields depend on earlier ones")
    refusal: Problem | None = None
    lines: list[Consequence] = Field(default_factory=list)
    price: int | None = None
    quote: str | None = None


class Happening(Schema):
    entry: int
    at: int
    struck: bool
    key: str
    text: str
    rule: str | None
    args: dict[str, Any]
    rolls: list[dict[str, Any]]
    sums: list[dict[str, Any]]


class Played(Schema):
    entry: int
    events: list[Happening]


class JournalPage(Schema):
    events: list[Happening] = Field(description="Newest first")
    before: int | None = Field(description="Pass it back for the next page")
