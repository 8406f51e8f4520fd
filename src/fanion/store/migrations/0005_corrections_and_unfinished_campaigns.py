"""What lets a page find corrections and order campaigns without reading them, and an import go in by steps."""

import json
from typing import Any

from django.db import migrations, models


def mark_corrections(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    parts = apps.get_model("store", "Part").objects.using(database)
    entries = apps.get_model("store", "Entry").objects.using(database)
    likely = parts.filter(audience="public", body__contains='"retells":[').values_list("entry", "body")
    for entry in [entry for entry, body in likely.iterator(100) if json.loads(body).get("revision")]:
        entries.filter(pk=entry).update(corrects=True)


class Migration(migrations.Migration):
    dependencies = [("store", "0004_former_holders")]

    operations = [
        migrations.AddField("campaign", "over", models.BooleanField(default=False)),
        migrations.AddField("campaign", "awaited", models.TextField(default="")),
        migrations.AddField("campaign", "frames_from", models.PositiveIntegerField(default=0)),
        migrations.AddField("campaign", "unfinished_at", models.BigIntegerField(db_index=True, null=True)),
        migrations.AddField("entry", "corrects", models.BooleanField(default=False)),
        migrations.AddIndex(
            "entry", models.Index(fields=["campaign", "number"], condition=models.Q(corrects=True), name="corrections")
        ),
        migrations.AddIndex("pastbattle", models.Index(fields=["campaign", "entry"], name="past_battles_by_entry")),
        migrations.RunPython(mark_corrections),
    ]
