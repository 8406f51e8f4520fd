"""Each step of a map gets its own picture, so that Undo brings one back. Saved settings get their ruleset's version."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_pictures(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A map had one picture, which lay under every step."""
    for club_map in apps.get_model("store", "ClubMap").objects.using(editor.connection.alias).exclude(picture_hash=""):
        club_map.pictures.create(hash=club_map.picture_hash, jpeg=club_map.picture)
        club_map.versions.update(picture_hash=club_map.picture_hash)
    if editor.connection.vendor == "postgresql":
        # PostgreSQL alters no table while checks on its foreign keys are pending.
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [("store", "0002_pin_trial_islands")]
    operations = [
        migrations.AddField("houserules", "ruleset_version", models.PositiveIntegerField(default=1)),
        migrations.AddField("trial", "ruleset_version", models.PositiveIntegerField(default=1)),
        migrations.AddField("clubmap", "last_post", models.CharField(blank=True, max_length=64)),
        migrations.AddField("clubmap", "before_last_post", models.PositiveIntegerField(null=True)),
        migrations.AddField("mapversion", "picture_hash", models.CharField(blank=True, max_length=64)),
        migrations.CreateModel(
            "MapPicture",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("map", models.ForeignKey("store.clubmap", models.CASCADE, related_name="pictures")),
                ("hash", models.CharField(max_length=64)),
                ("jpeg", models.BinaryField()),
            ],
        ),
        migrations.RunPython(move_pictures),
        migrations.RemoveField("clubmap", "picture"),
    ]
