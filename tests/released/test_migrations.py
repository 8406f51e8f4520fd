"""What the migrations do to rows that the release's fixtures happen not to hold."""

import io

from django.core.management import call_command

from fanion.store.library import club_maps
from fanion.store.models import ClubMap
from fanion.store.operations import backups
from tests.released.releases import HERE
from tests.store.operations.test_backups import altered


def test_the_models_need_no_further_migration(db):
    call_command("makemigrations", "--check", "--dry-run", stdout=(output := io.StringIO()))
    assert "No changes" in output.getvalue()


def test_a_maps_picture_lies_under_each_of_its_steps(transactional_db, time, settings, tmp_path):
    settings.SECRET_KEY = "replaced, and put back after the test"
    laid = "UPDATE store_clubmap SET picture = x'ffd8ff', picture_hash = 'abc' WHERE ruleset = 'amjh'"
    stored = altered((HERE / "format-1" / "backup.zip").read_bytes(), tmp_path, laid)
    with backups.opened(io.BytesIO(stored), tmp_path) as backup:
        backups.restore(backup)
    club_map = ClubMap.objects.get(ruleset="amjh")
    club_maps.go_to(club_map, 1)
    assert (club_map.picture, ClubMap.objects.get(ruleset="cybion").picture) == (b"\xff\xd8\xff", b"")
