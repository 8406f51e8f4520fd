"""The host's backups: downloading one, and restoring one."""

import tempfile
from datetime import UTC, datetime

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_POST

from fanion.engine import Refusal, say
from fanion.store import clock
from fanion.store.operations import backups
from fanion.store.operations.automatic_backups import KEPT, BackupFolder, SavedBackup
from fanion.web.organise.archive_uploads import MOST_MEGABYTES
from fanion.web.site.rendering import page

_TOO_LARGE = say("That file is over {mb} MB. Use the command line for it: fanion restore.", mb=MOST_MEGABYTES)


@login_required
def backups_page(request: HttpRequest) -> HttpResponse:
    backup_folder, error = _backup_folder(request), None
    if request.method == "POST":
        try:
            _restore(request, backup_folder)
            return page(request, "restored.html")
        except Refusal as refusal:
            error = refusal
    return page(
        request,
        "backups.html",
        status=400 if error else 200,
        backup_folder=backup_folder,
        days=KEPT["daily"],
        error=error,
        most_bytes=MOST_MEGABYTES << 20,
        too_large=_TOO_LARGE,
    )


@require_POST
@login_required
def download(request: HttpRequest) -> HttpResponseBase:
    """Sends one of the server's own backups, or else a fresh one."""
    backup_folder = _backup_folder(request)
    if name := request.POST.get("kept"):
        saved = _saved_backup(backup_folder, name)
        return FileResponse(saved.path.open("rb"), as_attachment=True, filename=f"fanion-{saved.path.name}")
    file = tempfile.TemporaryFile(dir=backup_folder.folder)  # noqa: SIM115 - the response closes it
    backups.write(file, backup_folder.folder)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"fanion-{datetime.fromtimestamp(clock.now(), UTC):%F}.zip")


def _restore(request: HttpRequest, backup_folder: BackupFolder) -> None:
    upload, name = request.FILES.get("backup"), request.POST.get("kept")
    if bool(upload) == bool(name):
        raise Refusal(say("Choose either a file or one of the server’s backups."))
    if not request.POST.get("sure"):
        raise Refusal(say("Tick the box to say that it may replace everything."))
    with upload.open("rb") if upload else _saved_backup(backup_folder, name or "").path.open("rb") as file:
        backup_folder.restore(file)


def _backup_folder(request: HttpRequest) -> BackupFolder:
    if not request.user.is_staff:
        raise PermissionDenied
    if not isinstance(settings.FANION_BACKUP_FOLDER, BackupFolder):
        raise Http404
    return settings.FANION_BACKUP_FOLDER


def _saved_backup(backup_folder: BackupFolder, name: str) -> SavedBackup:
    if not (found := [saved for saved in backup_folder.listing() if saved.path.name == name]):
        raise Http404
    return found[0]
