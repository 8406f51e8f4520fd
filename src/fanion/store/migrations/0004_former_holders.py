"""Former holders of a seat, who keep what they wrote, and the account that a player has said is theirs."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0003_map_pictures_and_ruleset_versions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerHolder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=40)),
                ("returning", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.RemoveConstraint(
            model_name="story",
            name="one_story",
        ),
        migrations.AddField(
            model_name="person",
            name="account",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="formerholder",
            name="person",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="former_seats", to="store.person"
            ),
        ),
        migrations.AddField(
            model_name="formerholder",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="former_holders", to="store.seat"
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="former_holder",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="store.formerholder"
            ),
        ),
        migrations.AddField(
            model_name="photo",
            name="former_holder",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="store.formerholder"
            ),
        ),
        migrations.AddField(
            model_name="story",
            name="former_holder",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="store.formerholder"
            ),
        ),
        migrations.AddConstraint(
            model_name="story",
            constraint=models.UniqueConstraint(
                condition=models.Q(("former_holder", None)),
                fields=("campaign", "battle", "author"),
                name="one_story_per_holder",
            ),
        ),
    ]
