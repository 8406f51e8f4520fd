import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DeletedCampaign",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("public_address", models.CharField(blank=True, max_length=200)),
                ("guest_battles", models.BooleanField(default=False)),
                ("open_sign_up", models.BooleanField(default=False)),
                ("secret_key", models.CharField(blank=True, max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key_hash", models.CharField(max_length=64, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=26)),
                ("what", models.CharField(db_index=True, max_length=26)),
                ("until", models.BigIntegerField(db_index=True)),
            ],
            options={
                "indexes": [models.Index(fields=["key", "until"], name="store_attem_key_aa31ef_idx")],
            },
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("ruleset", models.CharField(max_length=40)),
                ("public", models.BooleanField(default=False)),
                ("organiser_issue", models.PositiveIntegerField(default=1)),
                ("referee_issue", models.PositiveIntegerField(default=1)),
                ("played_by_bots", models.BooleanField(db_index=True, default=False)),
                ("dice_key", models.CharField(max_length=64)),
                ("inherited_seeds", models.JSONField(default=dict)),
                ("snapshot", models.TextField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("head", models.CharField(max_length=64)),
                ("next_deadline", models.BigIntegerField(db_index=True, null=True)),
                ("touches", models.PositiveIntegerField(default=0)),
                ("organisers", models.ManyToManyField(related_name="campaigns", to=settings.AUTH_USER_MODEL)),
                ("referees", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name="ClubMap",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("ruleset", models.CharField(max_length=40)),
                ("players", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField(default=1)),
                ("picture", models.BinaryField(default=b"")),
                ("picture_hash", models.CharField(blank=True, max_length=64)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="maps", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ("name", "id"),
            },
        ),
        migrations.CreateModel(
            name="Deputy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "account",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deputy", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("author", models.CharField(max_length=16)),
                ("about", models.CharField(max_length=160)),
                ("data", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="drafts", to="store.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("header", models.TextField()),
                ("hash", models.CharField(max_length=64)),
                ("blanks", models.TextField(default="")),
                ("submission", models.CharField(max_length=64, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="store.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Frame",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("entry", models.PositiveIntegerField()),
                ("look", models.CharField(max_length=64)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="frames", to="store.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ("entry",),
            },
        ),
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ruleset", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=80)),
                ("changes", models.TextField()),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="house_rules",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("entry", models.PositiveIntegerField()),
                ("at", models.BigIntegerField()),
                ("audience", models.CharField(max_length=40)),
                ("event", models.TextField()),
                ("retells", models.PositiveIntegerField(null=True)),
                ("struck", models.BooleanField(default=False)),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.campaign")),
            ],
        ),
        migrations.CreateModel(
            name="MapVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("parent", models.PositiveIntegerField(null=True)),
                ("sketch", models.TextField()),
                (
                    "map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="store.clubmap"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("tag", models.CharField(max_length=160)),
                (
                    "line",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mentions", to="store.line"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(max_length=32)),
                ("author", models.CharField(max_length=16)),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="store.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("channel", models.CharField(max_length=8)),
                ("kind", models.CharField(max_length=16)),
                ("seat", models.CharField(blank=True, max_length=16)),
                ("about", models.CharField(blank=True, max_length=160)),
                ("due", models.BigIntegerField(null=True)),
                ("send_at", models.BigIntegerField(db_index=True, null=True)),
                ("claim", models.CharField(blank=True, max_length=32)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("failure", models.CharField(blank=True, max_length=16)),
                ("detail", models.CharField(blank=True, max_length=200)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notices", to="store.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("audience", models.CharField(max_length=40)),
                ("body", models.TextField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="store.entry"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="PastBattle",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("battle", models.CharField(max_length=120)),
                ("at", models.BigIntegerField()),
                ("entry", models.PositiveIntegerField(default=0)),
                ("data", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="past_battles", to="store.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Period",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("entry", models.PositiveIntegerField()),
                ("title", models.JSONField()),
                ("over", models.BooleanField()),
                ("scores", models.JSONField()),
                ("snapshot", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="periods", to="store.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ("entry",),
            },
        ),
        migrations.CreateModel(
            name="KeptAnswer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ruleset", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=80)),
                ("answer", models.JSONField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="kept", to="store.person"
                    ),
                ),
            ],
            options={
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="Photo",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("battle", models.CharField(max_length=120)),
                ("author", models.CharField(max_length=16)),
                ("jpeg", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="photos", to="store.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(max_length=16)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("awaits_account", models.BooleanField(default=False)),
                ("issue", models.PositiveIntegerField(default=1)),
                ("invitation_hash", models.CharField(max_length=64, unique=True)),
                ("token_hash", models.CharField(blank=True, db_index=True, max_length=64)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="store.campaign"
                    ),
                ),
                (
                    "holder",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="seats", to="store.person"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Story",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("battle", models.CharField(max_length=120)),
                ("author", models.CharField(max_length=16)),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stories", to="store.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("language", models.CharField(max_length=8)),
                ("discord_id", models.CharField(blank=True, max_length=20)),
                ("email", models.CharField(blank=True, max_length=254)),
                ("confirmed", models.BooleanField(default=False)),
                ("asked_at", models.BigIntegerField(default=0)),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="subscription", to="store.seat"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("experiment", models.TextField()),
                ("board", models.TextField()),
                ("against", models.CharField(blank=True, max_length=100)),
                ("stage", models.CharField(db_index=True, max_length=8)),
                ("running", models.BooleanField(null=True, unique=True)),
                ("at", models.BigIntegerField()),
                ("done", models.PositiveIntegerField(default=0)),
                ("result", models.TextField(blank=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="trials", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.CharField(max_length=400)),
                ("language", models.CharField(max_length=8)),
                ("address", models.CharField(max_length=200)),
                ("rests_until", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="webhook", to="store.campaign"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="campaign",
            index=models.Index(condition=models.Q(("public", True)), fields=["name", "id"], name="public_by_name"),
        ),
        migrations.AddConstraint(
            model_name="draft",
            constraint=models.UniqueConstraint(fields=("campaign", "author", "about"), name="one_draft"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="one_entry_per_number"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "submission"), name="one_entry_per_submission"),
        ),
        migrations.AddConstraint(
            model_name="frame",
            constraint=models.UniqueConstraint(fields=("campaign", "entry"), name="one_frame_per_entry"),
        ),
        migrations.AddConstraint(
            model_name="houserules",
            constraint=models.UniqueConstraint(fields=("owner", "ruleset", "name"), name="one_set_by_name"),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["campaign", "entry"], name="store_line_campaig_2b3c56_idx"),
        ),
        migrations.AddConstraint(
            model_name="mapversion",
            constraint=models.UniqueConstraint(fields=("map", "number"), name="one_version_per_number"),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(fields=["tag", "line"], name="store_menti_tag_a390f8_idx"),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(fields=("campaign", "code"), name="one_note_per_code"),
        ),
        migrations.AddConstraint(
            model_name="pastbattle",
            constraint=models.UniqueConstraint(fields=("campaign", "battle"), name="one_past_battle"),
        ),
        migrations.AddConstraint(
            model_name="period",
            constraint=models.UniqueConstraint(fields=("campaign", "entry"), name="one_period_per_entry"),
        ),
        migrations.AddConstraint(
            model_name="keptanswer",
            constraint=models.UniqueConstraint(fields=("person", "ruleset", "name"), name="one_kept_answer"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("campaign", "code"), name="one_seat_per_code"),
        ),
        migrations.AddConstraint(
            model_name="story",
            constraint=models.UniqueConstraint(fields=("campaign", "battle", "author"), name="one_story"),
        ),
    ]
