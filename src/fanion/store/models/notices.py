"""Where notices go, and the outbox of those that are still to be sent."""

from django.db import models

from fanion.store import codes
from fanion.store.models.campaigns import Campaign
from fanion.store.models.people import Seat


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    url = models.CharField(max_length=400)
    language = models.CharField(max_length=8)
    address = models.CharField(max_length=200)
    """The server's address, as the organiser reached it. Links use it until a public address is set."""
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
        """Returns the code that confirms the address or stops its mail. It is sent only to that address."""
        return codes.derived_code(f"mail/{self.pk}/{self.seat_id}/{self.email}", 20)


class Notice(models.Model):
    """A notice in the outbox. It is worded when it is sent, and deleted afterwards."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notices")
    channel = models.CharField(max_length=8)
    kind = models.CharField(max_length=16)
    seat = models.CharField(max_length=16, blank=True)
    about = models.CharField(max_length=160, blank=True)
    due = models.BigIntegerField(null=True)
    """The deadline of a reminder."""
    send_at = models.BigIntegerField(null=True, db_index=True)
    """When to send it next, or None once it has been given up on."""
    claim = models.CharField(max_length=32, blank=True)
    attempts = models.PositiveIntegerField(default=0)
    failure = models.CharField(max_length=16, blank=True)
    detail = models.CharField(max_length=200, blank=True)
