"""What an organiser keeps between campaigns: maps, sets of house rules and the lab's trials."""

from django.conf import settings
from django.db import models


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
    """The key of the editor's post that last changed the map."""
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


class HouseRules(models.Model):
    """A named set of house rules, kept for reuse."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="house_rules")
    ruleset = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    changes = models.TextField()
    """The changed settings as JSON text, since PostgreSQL's own JSON would reorder a table's rows."""
    ruleset_version = models.PositiveIntegerField(default=1)
    """The version of the ruleset that the changes were written for."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=["owner", "ruleset", "name"], name="one_set_by_name"),)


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
    """The value by which its form names the rules that it is compared with."""
    stage = models.CharField(max_length=8, db_index=True)
    running = models.BooleanField(null=True, unique=True)
    """True or None. It is unique, so that only one trial runs, whatever the number of servers."""
    at = models.BigIntegerField()
    """When it was last touched: by its owner, or by the server that runs it."""
    done = models.PositiveIntegerField(default=0)
    result = models.TextField(blank=True)
