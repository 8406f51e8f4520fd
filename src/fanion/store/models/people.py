"""Players, and the seats that they hold or once held."""

from django.conf import settings
from django.db import models

from fanion.store import codes
from fanion.store.models.campaigns import Campaign

INVITATION_LENGTH = 10


class Person(models.Model):
    """A player, known only by the hash of their recovery code."""

    key_hash = models.CharField(max_length=64, unique=True)
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    """The account that this player has said is theirs. It opens no seat: only `Seat.account` does."""


class Seat(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    code = models.CharField(max_length=16)
    """The engine's id for the seat, such as "p1"."""
    name = models.CharField(max_length=40, blank=True)
    holder = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="seats")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    """The account that opens the seat too, from any browser."""
    awaits_account = models.BooleanField(default=False)
    """True if an organiser's account held the seat before an import, and none has claimed or disowned it since."""
    issue = models.PositiveIntegerField(default=1)
    """The number of its present invitation."""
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


class FormerHolder(models.Model):
    """Someone whose seat was handed over. Their notes, stories and photos point here, and keep this name."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="former_holders")
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="former_seats")
    """Who left, or None if the hand-over did not record that."""
    name = models.CharField(max_length=40, blank=True)
    """The name that they had, or empty once they have been erased."""
    returning = models.BooleanField(default=False)
    """True if the organiser has said that the new invitation is for this same player."""

    class Meta:
        ordering = ("id",)
