"""The commands that back up and restore a whole installation. Both work while it is being served."""

from pathlib import Path

from fanion.cli.data_folder import USUAL_DATA, Data, require_a_place, require_campaigns, start
from fanion.engine import Refusal, say
from fanion.store.disk import DATABASE


def backup(file: Path, data: Data = USUAL_DATA) -> None:
    """Write every campaign, account, map and photo to one file. It holds every secret too."""
    require_campaigns(data)
    require_a_place(file)
    if file.resolve().parent == data.resolve() and file.name.startswith(DATABASE):
        raise Refusal(say("That is the database itself. Name another file."))
    start(data)
    from fanion.store.operations import backups

    backups.save(file)
    print(f"The backup is in {file}.")


def restore(file: Path, data: Data = USUAL_DATA) -> None:
    """Put a backup in the place of all that there is, which is first backed up itself."""
    with file.open("rb") as stream:
        start(data)
        from django.conf import settings

        from fanion.store.models import Campaign

        replaced = settings.FANION_BACKUP_FOLDER.restore(stream)
    earlier = f" What it replaced is in {replaced}." if replaced else ""
    print(f"Restored. Campaigns: {Campaign.objects.count()}.{earlier}")
