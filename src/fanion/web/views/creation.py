"""The organiser makes a campaign, and sees its map before it is final."""

import secrets
from collections.abc import Iterator
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from markupsafe import Markup

from fanion.drawing.highlights import Highlight
from fanion.drawing.maps import draw
from fanion.engine import (
    Answer,
    Choice,
    Field,
    Flag,
    Number,
    Option,
    Refusal,
    Text,
    new_game,
    say,
    verbatim,
)
from fanion.engine.forms import Form, fill
from fanion.engine.rulesets import AnyRuleset, installed_rulesets
from fanion.engine.storage import load_settings
from fanion.engine.wording import Wording
from fanion.store import campaigns
from fanion.web import posted
from fanion.web.house_sets import House, as_download, read_house, shelve
from fanion.web.html_wording import language
from fanion.web.rendering import page

_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific", "UTC")


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form, house = _read(request)
    rules, chosen = _ruleset(form.answer), chosen_settings(house)
    shelve(request, house)
    if "_download" in request.POST and not house.error:
        return as_download(rules, load_settings(rules, chosen), house.name or form.answer["name"])
    map_seed, form_key = _map_seed(request), request.POST.get("_key") or secrets.token_urlsafe(12)
    error, confirming = house.form.error, "_confirm" in request.POST
    if confirming and not form.errors and not house.error:
        try:
            campaign = campaigns.create(
                **form.answer, organiser=request.user, settings=chosen, map_seed=map_seed, form_key=form_key
            )
            return redirect("desk", campaign.pk)
        except Refusal as refusal:
            error = refusal
    players = form.answer["players"]
    try:
        game = new_game(rules, players, settings=chosen, map_seed=map_seed, journal=False)
    except Refusal as refusal:
        game, error = new_game(rules, players, map_seed=map_seed, journal=False), refusal
    text, scene = game.wording(language()), rules.scene(game.view())
    drawing = draw(scene, game.view().sides, text)
    return page(
        request,
        "new.html",
        text=text,
        form=form,
        house=house,
        error=error,
        ruleset=rules.name,
        tried=confirming,
        map_seed=map_seed,
        form_key=form_key,
        scene=scene,
        view_box=drawing.layout.view_box,
        picture=Markup(drawing.picture(Highlight())),
    )


def _read(request: HttpRequest) -> tuple[Form, House]:
    given = posted.nest(request.POST)
    if request.POST.get("_shown", request.POST.get("ruleset")) != request.POST.get("ruleset"):
        # The number of players and the house rules on the page were another ruleset's.
        given = {name: value for name, value in given.items() if name in ("name", "ruleset", "zone", "public")}
    form = fill(_fields, given, posted.read)
    return form, read_house(request, _ruleset(form.answer), given)


def chosen_settings(house: House) -> dict[str, Any]:
    """What the page stands for, as `new_game` takes it. The preview, the download and the campaign all use it."""
    return house.form.changes


def _map_seed(request: HttpRequest) -> int:
    shown = posted.page_number(request.POST.get("_map"))
    return secrets.randbelow(10**9) if shown is None or "redraw" in request.POST.getlist("_do") else shown


def for_campaigns() -> dict[str, AnyRuleset]:
    return {name: rules for name, rules in installed_rulesets().items() if not rules.tabletop}


def _ruleset(answer: Answer) -> AnyRuleset:
    known = for_campaigns()
    return known.get(answer["ruleset"]) or next(iter(known.values()))


def _fields(answer: Answer) -> Iterator[Field]:
    yield Text("name", say("Campaign name"))
    options = [
        Option(name, verbatim(word(rules.title)), note=verbatim(word(rules.summary)))
        for name, rules in for_campaigns().items()
        for word in [Wording(language(), rules.locale)]
    ]
    yield Choice("ruleset", say("Rules"), options, initial=options[0].value)
    rules = _ruleset(answer)
    yield Number("players", say("Players"), rules.players[0], rules.players[-1], initial=rules.usual_players)
    yield zone_field()
    yield Flag(
        "public", say("Anyone may watch"), help=say("Otherwise only players, and those you send the spectators’ link.")
    )


def zone_field() -> Field:
    return Choice("zone", say("Time zone"), _zones(), initial="Europe/Paris", help=say("Deadlines follow this clock."))


@cache
def _zones() -> list[Option]:
    names = sorted(zone for zone in available_timezones() if zone.partition("/")[0] in _REGIONS)
    return [Option(zone, verbatim(zone.replace("_", " "))) for zone in names]
