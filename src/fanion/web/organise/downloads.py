"""A campaign's downloads: its position, a reader's copy of its journal and its full archive."""

import tempfile
import zipfile
from collections.abc import Callable
from typing import IO

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.text import slugify

from fanion.engine import Refusal, say
from fanion.engine.organiser.house_rules import marked_rulebook
from fanion.formats import archives as files
from fanion.formats.markdown import rulebook_markdown
from fanion.formats.positions import spreadsheet
from fanion.store.campaigns import journal
from fanion.store.operations import archives
from fanion.store.people.rewritten_journal import had_hash
from fanion.web.maps import map_files
from fanion.web.maps.palettes import palette
from fanion.web.organise.archive_uploads import MOST_MEGABYTES, TOO_LARGE, uploaded_archive
from fanion.web.site.access import Visit, campaign_page, organisers_page
from fanion.web.site.rendering import campaign_screen


@campaign_page
def archive_page(visit: Visit) -> HttpResponse:
    """Lists the downloads, and checks an archive that one of the campaign's own people uploads."""
    request, checked, error = visit.request, None, None
    may_check = bool(visit.viewer.seat or visit.viewer.organiser)
    if request.method == "POST":
        if not may_check:
            raise PermissionDenied
        try:
            known_hash = files.clean_hash(request.POST.get("hash", ""))
            checked = files.read(uploaded_archive(request), known_hash)
        except Refusal as refusal:
            error = refusal
    entries = visit.campaign.entries
    matches = checked and entries.filter(number=checked.audit.entries, hash=checked.audit.head).exists()
    predates = checked and not matches and had_hash(visit.campaign, checked.audit.entries, checked.audit.head)
    return campaign_screen(
        visit,
        "downloads.html",
        status=400 if error else 200,
        may_check=may_check,
        checked=checked,
        matches=matches,
        predates=predates,
        error=error,
        most_bytes=MOST_MEGABYTES << 20,
        too_large=TOO_LARGE,
    )


@campaign_page
def position(visit: Visit) -> HttpResponseBase:
    def write(file: IO[bytes]) -> None:
        name, word = visit.campaign.name, visit.text
        poster = map_files.poster(visit.campaign, visit.game, visit.viewer, word)
        played = ((row.at, journal.past_battle(visit.game, row)) for row in visit.campaign.past_battles.order_by("id"))
        with zipfile.ZipFile(file, "w") as bundle:
            bundle.writestr(f"{word(say('position'))}.xlsx", spreadsheet(visit.game, visit.viewer, word, name, played))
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


def _download(visit: Visit, kind: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{slugify(visit.campaign.name) or 'fanion'}-{kind}.zip")
