"""The journal is the record. Snapshots and indexes are derived from it; people's words and notices sit beside it."""

from django.conf import settings
from django.db import models

from fanion.store import codes

INVITATION_LENGTH = 10
HALL_CODE_LENGTH = 5


class Installation(models.Model):
    """One row."""

    public_address = models.CharField(max_length=200, blank=True)
    guest_battles = models.BooleanField(default=False)
    """Anyone may start a two-player battle, with no account."""
    open_sign_up = models.BooleanField(default=False)
    """Anyone may make an account."""
    secret_key = models.CharField(max_length=100, blank=True)
    """Signs cookies, and derives invitations and links. It is here so that every server and backup has it."""


class Deputy(models.Model):
    """An account that helps with the campaigns that it is invited to, and creates nothing."""

    account = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="deputy")


class Attempt(models.Model):
    """A try that counts against a rate limit. Whose it is and what was tried are keyed hashes."""

    key = models.CharField(max_length=26)
    what = models.CharField(max_length=26, db_index=True)
    until = models.BigIntegerField(db_index=True)

    class Meta:
        indexes = (models.Index(fields=["key", "until"]),)


class DeletedCampaign(models.Model):
    """Codes derive from a campaign's id, so an import never takes this one again."""

    id = models.CharField(primary_key=True, max_length=16)


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    name = models.CharField(max_length=80)
    ruleset = models.CharField(max_length=40)
    public = models.BooleanField(default=False)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="campaigns")
    referees = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    """Those of its organisers who came by the referees' link."""
    organiser_issue = models.PositiveIntegerField(default=1)
    referee_issue = models.PositiveIntegerField(default=1)
    played_by_bots = models.BooleanField(default=False, db_index=True)
    """In the demo, bots play the seats that nobody holds."""

    dice_key = models.CharField(max_length=64)
    inherited_seeds = models.JSONField(default=dict)
    """By name, those that were sealed before it was imported."""
    snapshot = models.TextField()
    version = models.PositiveIntegerField(default=0)
    """The number of the last entry."""
    head = models.CharField(max_length=64)
    next_deadline = models.BigIntegerField(null=True, db_index=True)
    touches = models.PositiveIntegerField(default=0)
    """Counts the changes that pages show and the journal does not hold: names, stories, photos."""

    class Meta:
        indexes = (models.Index(fields=["name", "id"], condition=models.Q(public=True), name="public_by_name"),)

    @property
    def pulse(self) -> str:
        return f"{self.version}.{self.touches}"

    @property
    def spectator_code(self) -> str:
        return codes.derived_code(f"spectators/{self.id}", 15)

    @property
    def hall_code(self) -> str:
        """Short enough for a table sheet, where its table's number follows. It lets its holder watch."""
        return codes.derived_code(f"hall/{self.id}", HALL_CODE_LENGTH)

    @property
    def picture_code(self) -> str:
        """It shows the public map and nothing else, so that it can stand in a forum post."""
        return codes.derived_code(f"picture/{self.id}", 15)

    @property
    def calendar_code(self) -> str:
        return codes.derived_code(f"calendar/{self.id}", 15)

    @property
    def referee_code(self) -> str:
        return codes.derived_code(f"referees/{self.id}/{self.referee_issue}", 25)

    @property
    def organiser_code(self) -> str:
        """It changes with each organiser who joins, so that a link works once."""
        return codes.derived_code(f"organisers/{self.id}/{self.organiser_issue}", 25)

    def touch(self) -> None:
        Campaign.objects.filter(pk=self.pk).update(touches=models.F("touches") + 1)


class Person(models.Model):
    """A player, known only by the hash of their recovery code."""

    key_hash = models.CharField(max_length=64, unique=True)


class Seat(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    code = models.CharField(max_length=16)
    """The engine's id for it."""
    name = models.CharField(max_length=40, blank=True)
    holder = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="seats")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    """The organiser who claimed it while signed in."""
    awaits_account = models.BooleanField(default=False)
    """An organiser's account held it before an import, and none has said since whether it is theirs."""
    issue = models.PositiveIntegerField(default=1)
    invitation_hash = models.CharField(max_length=64, unique=True)
    token_hash = models.CharField(max_length=64, blank=True, db_index=True)

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=["campaign", "code"], name="one_seat_per_code"),)

    @property
    def invitation(self) -> str:
        return codes.derived_code(f"invitation/{self.campaign_id}/{self.code}/{self.issue}", INVITATION_LENGTH)

    @property
    def calendar_code(self) -> str:
        return codes.derived_code(f"calendar/{self.campaign_id}/{self.code}/{self.issue}", 15)


class Entry(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    header = models.TextField()
    hash = models.CharField(max_length=64)
    blanks = models.TextField(default="")
    """The hashes that stand for the audiences with no part, separated by spaces."""
    submission = models.CharField(max_length=64, null=True)
    """The hash of who submitted it and their idempotency key."""

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_per_number"),
            models.UniqueConstraint(fields=["campaign", "submission"], name="one_entry_per_submission"),
        )


class Part(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="parts")
    audience = models.CharField(max_length=40)
    body = models.TextField()

    class Meta:
        ordering = ("id",)


class Line(models.Model):
    """One event, indexed for paging."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    entry = models.PositiveIntegerField()
    at = models.BigIntegerField()
    audience = models.CharField(max_length=40)
    event = models.TextField()
    retells = models.PositiveIntegerField(null=True)
    struck = models.BooleanField(default=False)

    class Meta:
        indexes = (models.Index(fields=["campaign", "entry"]),)


class Mention(models.Model):
    """Files a line under a seat, a ledger or a battle."""

    line = models.ForeignKey(Line, models.CASCADE, related_name="mentions")
    tag = models.CharField(max_length=160)

    class Meta:
        indexes = (models.Index(fields=["tag", "line"]),)


class PastBattle(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="past_battles")
    battle = models.CharField(max_length=120)
    at = models.BigIntegerField()
    entry = models.PositiveIntegerField(default=0)
    data = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "battle"], name="one_past_battle"),)


class Period(models.Model):
    """A turn, as a bulletin tells it: from the entry that opened it to the one that opens the next."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="periods")
    entry = models.PositiveIntegerField()
    title = models.JSONField()
    """By language."""
    over = models.BooleanField()
    """It is no turn, but what follows the last."""
    scores = models.JSONField()
    snapshot = models.TextField()
    """With `scores`, as that entry left things."""

    class Meta:
        ordering = ("entry",)
        constraints = (models.UniqueConstraint(fields=["campaign", "entry"], name="one_period_per_entry"),)


class Frame(models.Model):
    """A step of the replay: an entry that changed the public map or the turn."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="frames")
    entry = models.PositiveIntegerField()
    look = models.CharField(max_length=64)

    class Meta:
        ordering = ("entry",)
        constraints = (models.UniqueConstraint(fields=["campaign", "entry"], name="one_frame_per_entry"),)


class Note(models.Model):
    """A person's own words, which the journal cites by their code."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    code = models.CharField(max_length=32)
    author = models.CharField(max_length=16)
    text = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "code"], name="one_note_per_code"),)


class Story(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stories")
    battle = models.CharField(max_length=120)
    author = models.CharField(max_length=16)
    text = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "battle", "author"], name="one_story"),)


class Photo(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="photos")
    battle = models.CharField(max_length=120)
    author = models.CharField(max_length=16)
    jpeg = models.BinaryField()


class Draft(models.Model):
    """A form that was begun and not confirmed. It never enters the journal."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="drafts")
    author = models.CharField(max_length=16)
    about = models.CharField(max_length=160)
    data = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "author", "about"], name="one_draft"),)


class KeptAnswer(models.Model):
    """Something that a player typed once to use again, such as an army."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="kept")
    ruleset = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    answer = models.JSONField()

    class Meta:
        ordering = ("name",)
        constraints = (models.UniqueConstraint(fields=["person", "ruleset", "name"], name="one_kept_answer"),)


class ClubMap(models.Model):
    """An organiser's own map. A campaign takes a copy of it."""

    id = models.CharField(primary_key=True, max_length=16)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="maps")
    name = models.CharField(max_length=80)
    ruleset = models.CharField(max_length=40)
    players = models.PositiveIntegerField()
    version = models.PositiveIntegerField(default=1)
    picture_hash = models.CharField(max_length=64, blank=True)
    last_post = models.CharField(max_length=64, blank=True)
    """The key of the page that last changed it."""
    before_last_post = models.PositiveIntegerField(null=True)
    """The version from which that page's strokes are done again, if it sends them again."""

    class Meta:
        ordering = ("name", "id")

    @property
    def picture(self) -> bytes:
        return bytes(self.pictures.filter(hash=self.picture_hash).values_list("jpeg", flat=True).first() or b"")


class MapPicture(models.Model):
    """A picture that lies under a map, or did in a step that can still be gone back to."""

    map = models.ForeignKey(ClubMap, models.CASCADE, related_name="pictures")
    hash = models.CharField(max_length=64)
    jpeg = models.BinaryField()


class MapVersion(models.Model):
    """One step of drawing. Undoing goes back to its parent."""

    map = models.ForeignKey(ClubMap, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    parent = models.PositiveIntegerField(null=True)
    sketch = models.TextField()
    picture_hash = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["map", "number"], name="one_version_per_number"),)


class Trial(models.Model):
    """An experiment in the balance lab, from its form to its result."""

    id = models.CharField(primary_key=True, max_length=16)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="trials")
    name = models.CharField(max_length=80, blank=True)
    experiment = models.TextField()
    ruleset_version = models.PositiveIntegerField(default=1)
    """The version that its settings were written for."""
    board = models.TextField()
    """The settings that make its map, which the rules that it is compared with get too."""
    against = models.CharField(max_length=100, blank=True)
    """What its form calls those rules."""
    stage = models.CharField(max_length=8, db_index=True)
    running = models.BooleanField(null=True, unique=True)
    """True or None, so that only one runs, whatever the number of servers."""
    at = models.BigIntegerField()
    """When it was last touched: by its owner, or by the server that runs it."""
    done = models.PositiveIntegerField(default=0)
    result = models.TextField(blank=True)


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    url = models.CharField(max_length=400)
    language = models.CharField(max_length=8)
    address = models.CharField(max_length=200)
    """The server's, as its organiser reached it. It serves for links until a public address is set."""
    rests_until = models.BigIntegerField(default=0)


class Subscription(models.Model):
    """How a seat's holder has asked to be told."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="subscription")
    language = models.CharField(max_length=8)
    discord_id = models.CharField(max_length=20, blank=True)
    email = models.CharField(max_length=254, blank=True)
    confirmed = models.BooleanField(default=False)
    asked_at = models.BigIntegerField(default=0)
    """When its address was last asked to confirm."""

    @property
    def code(self) -> str:
        """Only its mailbox gets it. It confirms the address, and stops the mail."""
        return codes.derived_code(f"mail/{self.pk}/{self.seat_id}/{self.email}", 20)


class Notice(models.Model):
    """The outbox. A row says what to tell, is worded when sent, and is deleted once it has been."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notices")
    channel = models.CharField(max_length=8)
    kind = models.CharField(max_length=16)
    seat = models.CharField(max_length=16, blank=True)
    about = models.CharField(max_length=160, blank=True)
    due = models.BigIntegerField(null=True)
    """The deadline of a reminder."""
    send_at = models.BigIntegerField(null=True, db_index=True)
    """None once it has been given up on."""
    claim = models.CharField(max_length=32, blank=True)
    attempts = models.PositiveIntegerField(default=0)
    failure = models.CharField(max_length=16, blank=True)
    detail = models.CharField(max_length=200, blank=True)


class HouseRules(models.Model):
    """A named set, kept for reuse."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="house_rules")
    ruleset = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    changes = models.TextField()
    """JSON, as text: PostgreSQL's own JSON would reorder a table's rows."""
    ruleset_version = models.PositiveIntegerField(default=1)
    """The version that they were written for."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=["owner", "ruleset", "name"], name="one_set_by_name"),)
