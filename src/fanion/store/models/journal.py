"""A campaign's journal, and the indexes that are derived from it."""

from django.db import models

from fanion.store.models.campaigns import Campaign


class Entry(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    header = models.TextField()
    hash = models.CharField(max_length=64)
    blanks = models.TextField(default="")
    """The hashes that stand for the audiences with no part, separated by spaces."""
    submission = models.CharField(max_length=64, null=True)
    """The hash of who submitted it and their idempotency key."""
    corrects = models.BooleanField(default=False)
    """True if it revises earlier entries."""

    class Meta:
        indexes = (models.Index(fields=["campaign", "number"], condition=models.Q(corrects=True), name="corrections"),)
        constraints = (
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_per_number"),
            models.UniqueConstraint(fields=["campaign", "submission"], name="one_entry_per_submission"),
        )


class Part(models.Model):
    """One audience's share of an entry."""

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
        indexes = (models.Index(fields=["campaign", "entry"], name="past_battles_by_entry"),)


class Period(models.Model):
    """A turn, as a bulletin tells it: from the entry that opened it to the one that opens the next."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="periods")
    entry = models.PositiveIntegerField()
    title = models.JSONField()
    """The turn's title in each language."""
    over = models.BooleanField()
    """True if this is not a turn, but what follows the last one."""
    scores = models.JSONField()
    snapshot = models.TextField()
    """The state just after that entry, which is also when `scores` were taken."""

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
