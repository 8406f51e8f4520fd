"""What belongs to the whole installation: its settings, its accounts' rights and its rate limits."""

from django.conf import settings
from django.db import models


class Installation(models.Model):
    """The installation's own settings, in a single row."""

    public_address = models.CharField(max_length=200, blank=True)
    guest_battles = models.BooleanField(default=False)
    """True if anyone may start a two-player battle, with no account."""
    open_sign_up = models.BooleanField(default=False)
    """True if anyone may make an account."""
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
