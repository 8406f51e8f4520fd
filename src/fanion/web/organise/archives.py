"""Taking a campaign away: its position, a copy of its journal or its full archive; checking one; importing one."""

import tempfile
import zipfile
from collections.abc import Callable
from typing import IO

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import slugify

from fanion.engine import Refusal, say
from fanion.engine.organiser.house_rules import marked_rulebook
from fanion.formats import archives as files
from fanion.formats.markdown import rulebook_markdown
from fanion.formats.positions import spreadsheet
from fanion.store import codes
from fanion.store.operations import archives
from fanion.store.people import rate_limits, seat_holders
from fanion.web.maps import map_files
from fanion.web.maps.palettes import palette
from fanion.web.site import too_many_requests
from fanion.web.site.access import Visit, campaign_page, creators_page, let_watch, organisers_page
from fanion.web.site.rendering import campaign_screen, page

MOST_MEGABYTES = 160
"""Through a browser. The command line takes more."""
_TOO_LARGE = say(
    "That file is over {mb} MB. Use the command line for it: fanion import, or fanion verify.", mb=MOST_MEGABYTES
)


@campaign_page
def archive_page(visit: Visit) -> HttpResponse:
    """It also checks an archive, for the campaign's own people."""
    request, checked, error = visit.request, None, None
    may_check = bool(visit.viewer.seat or visit.viewer.organiser)
    if request.method == "POST":
        if not may_check:
            raise PermissionDenied
        try:
            known_hash = files.clean_hash(request.POST.get("hash", ""))
            checked = files.read(_upload(request), known_hash)
        except Refusal as refusal:
            error = refusal
    return campaign_screen(
        visit,
        "archive.html",
        status=400 if error else 200,
        may_check=may_check,
        checked=checked,
        matches=checked
        and visit.campaign.entries.filter(number=checked.audit.entries, hash=checked.audit.head).exists(),
        error=error,
        most_bytes=MOST_MEGABYTES << 20,
        too_large=_TOO_LARGE,
    )


@campaign_page
def position(visit: Visit) -> HttpResponseBase:
    def write(file: IO[bytes]) -> None:
        name, word = visit.campaign.name, visit.text
        poster = map_files.poster(visit.campaign, visit.game, visit.viewer, word)
        with zipfile.ZipFile(file, "w") as bundle:
            bundle.writestr(f"{word(say('position'))}.xlsx", spreadsheet(visit.game, visit.viewer, word, name))
            rules = visit.game.ruleset
            bundle.writestr(
                f"{word(say('rules'))}.md",
                rulebook_markdown(rules.title, marked_rulebook(rules, visit.view.settings), word),
            )
            bundle.writestr(f"{word(say('map'))}.pdf", poster.pdf(palette(light=True)))

    return _download(visit, "position", write)


@campaign_page
def own_copy(visit: Visit) -> HttpResponseBase:
    return _download(visit, "journal", lambda file: archives.export_for(visit.campaign, visit.view.drawers, file))


@organisers_page
def full_archive(visit: Visit) -> HttpResponseBase:
    if visit.request.method != "POST":
        return redirect(visit.url("archive"))
    return _download(visit, "archive", lambda file: archives.export(visit.campaign, file))


@creators_page
def import_page(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    error = None
    if request.method == "POST":
        try:
            campaign = archives.take_in(files.read(_upload(request)), [request.user])
            let_watch(request, campaign)
            return redirect("desk" if campaign.organisers.exists() else "map", campaign.pk)
        except Refusal as refusal:
            error = refusal
    shown = {"error": error, "most_bytes": MOST_MEGABYTES << 20, "too_large": _TOO_LARGE}
    return page(request, "import.html", status=400 if error else 200, text=None, **shown)


@login_required
def whose_seat(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """An archive holds no account, so an organiser who plays would otherwise be shown the referees' secrets."""
    assert isinstance(request.user, User)
    campaign, error = get_object_or_404(request.user.campaigns, pk=campaign_id), None
    if request.method == "POST":
        try:
            code = codes.tidy(request.POST.get("code", "").strip().rpartition("/")[2])
            if "none" not in request.POST:
                tried = rate_limits.spend(rate_limits.WRONG_CODES.of(too_many_requests.address(request)))
                seat_holders.take_back_seats(campaign, request.user, code)
                rate_limits.refund(tried)
            else:
                seat_holders.take_back_seats(campaign, request.user, None)
            return redirect("map", campaign.pk)
        except Refusal as refusal:
            error = refusal
    names = list(campaign.seats.filter(awaits_account=True).values_list("name", flat=True))
    if not names:
        return redirect("map", campaign.pk)
    shown = {"campaign": campaign, "names": names, "error": error}
    return too_many_requests.with_wait(
        page(request, "whose_seat.html", status=400 if error else 200, text=None, **shown), error
    )


def _upload(request: HttpRequest) -> IO[bytes]:
    upload = request.FILES.get("archive")
    if upload is None or upload.file is None:
        raise Refusal(say("Choose an archive first."))
    if (upload.size or 0) > MOST_MEGABYTES << 20:
        raise Refusal(_TOO_LARGE)
    return upload.file


def _download(visit: Visit, kind: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{slugify(visit.campaign.name) or 'fanion'}-{kind}.zip")
