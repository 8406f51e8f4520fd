"""The page that takes a campaign over from a spreadsheet. The form carries the cells, so nothing is kept meanwhile."""

from dataclasses import asdict, replace
from typing import Any

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from fanion.engine import Message, Refusal, say
from fanion.engine.basics.calendar import local_day
from fanion.formats.game_sheets.reading import Reading, read_tables
from fanion.formats.game_sheets.tables import find_tables
from fanion.formats.sheets import Table
from fanion.formats.uploads import MOST_BYTES
from fanion.store import clock
from fanion.store.people import sheet_takeover
from fanion.web.site.access import Visit, organisers_page
from fanion.web.site.rendering import campaign_screen

_SALT = "fanion.spreadsheet"
_MOST_CARRIED = 1 << 20
"""The most bytes of compressed cells that the form carries, which is half of what a form may hold."""


@organisers_page
def take_over(visit: Visit) -> HttpResponse:
    desk, request = visit.game.ruleset.desk, visit.request
    if not (desk and desk.takes_sheets):
        raise Http404
    if _was_sent_before(visit):
        return _done(visit)
    tables, warnings = _carried(request), list[Message]()
    shown: dict[str, Any] = {"upload_error": None, "error": None, "reading": None, "plan": None, "after": None}
    try:
        tables = _with_new(request, tables, warnings)
    except Refusal as refusal:
        shown["upload_error"] = refusal
    if tables:
        today, known = local_day(clock.now(), visit.view.public.zone), visit.text.names.values()
        reading = read_tables(tables, today, {name: request.POST.get(name, "") for name in request.POST}, known)
        shown |= {"reading": reading, "error": reading.fault}
        try:
            if reading.is_complete and _try_or_write(visit, reading, shown):
                return _done(visit)
        except Refusal as refusal:
            shown["error"] = refusal
    return campaign_screen(
        visit,
        "spreadsheet.html",
        status=400 if shown["error"] or shown["upload_error"] else 200,
        carried=_packed(tables) if tables else "",
        warnings=warnings,
        most_bytes=MOST_BYTES,
        **shown,
    )


def _try_or_write(visit: Visit, reading: Reading, shown: dict[str, Any]) -> bool:
    """Writes the sheet if the button confirms what the page showed. Otherwise it adds a preview to `shown`."""
    form, campaign = visit.request.POST, visit.campaign
    plan = sheet_takeover.plan(campaign, visit.game, reading, form.getlist("same"), again="again" in form)
    shown["plan"] = plan
    if not (plan.games or plan.newcomers):
        raise Refusal(say("This holds no new game with a result, and no new player."))
    confirmed = "confirm" in form and not shown["upload_error"]
    if confirmed and form.get("_digest") == plan.digest:
        sheet_takeover.take_over(campaign, plan, _form_key(visit))
        return True
    copy, rolled = sheet_takeover.trial(visit.game, plan)
    public, rules = copy.view(), copy.ruleset
    shown["after"] = {
        "tables": [rows for rows in (rules.standings(public), rules.ladder(public)) if rows],
        "text": replace(visit.text, names=plan.names),
        "view": public,
        "rolled": rolled,
    }
    if confirmed:
        raise Refusal(say("This is no longer what the page showed. Check it again, then confirm."))
    return False


def _form_key(visit: Visit) -> str:
    return f"sheet/{visit.request.POST.get('_key', '')}"


def _was_sent_before(visit: Visit) -> bool:
    """Tells whether this very form has been written, as when its button is pressed again after a lost reply."""
    return "confirm" in visit.request.POST and sheet_takeover.was_taken(visit.campaign, _form_key(visit))


def _done(visit: Visit) -> HttpResponse:
    return redirect(visit.url("desk") + "?sheet")


def _with_new(request: HttpRequest, tables: list[Table], warnings: list[Message]) -> list[Table]:
    """Adds the tables that were just uploaded or pasted. One takes the place of any with its name and headings."""
    given = [(upload.name or "", upload.read(MOST_BYTES + 1)) for upload in request.FILES.getlist("file")[:1]]
    if pasted := request.POST.get("pasted", "").strip("\r\n "):
        given.append(("", pasted.encode(errors="replace")))
    found = {_identity(table): table for table in tables}
    for source, data in given:
        new = {_identity(table): table for table in find_tables(data, source[:40], warnings)}
        if new.keys() & found.keys():
            warnings.append(say("These cells have taken the place of the earlier ones with the same headings."))
        found |= new
    if given and len(_packed(list(found.values()))) > _MOST_CARRIED:
        raise Refusal(say("This holds too much text. Copy the columns of games alone into a new file."))
    return list(found.values())


def _identity(table: Table) -> tuple[str, ...]:
    return (table.sheet, *table.header)


def _packed(tables: list[Table]) -> str:
    return signing.dumps([asdict(table) for table in tables], salt=_SALT, compress=True)


def _carried(request: HttpRequest) -> list[Table]:
    try:
        return [Table(**table) for table in signing.loads(request.POST.get("_cells", ""), salt=_SALT)]
    except signing.BadSignature:
        return []
