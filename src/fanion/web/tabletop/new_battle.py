"""A player starts a battle for two, with no organiser."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from fanion.engine import Answer, Choice, Field, Option, Refusal, Text, say
from fanion.engine.basics.wording import Wording
from fanion.engine.forms.reading import fill
from fanion.store.locks import transact
from fanion.store.people import accounts, rate_limits, seat_holders, tabletop_battles
from fanion.web.build import new_campaign
from fanion.web.build.house_rules_sets import as_download, read_house_rules, save_or_delete_set
from fanion.web.forms import posted
from fanion.web.site import identities, keyring, too_many_requests
from fanion.web.site.html_wording import language
from fanion.web.site.kinds_of_play import rulesets_with_page
from fanion.web.site.rendering import page


def may_start(request: HttpRequest) -> bool:
    return accounts.may_create(request.user) or settings.FANION_DEMO or tabletop_battles.open_to_guests()


def new_battle(request: HttpRequest, ruleset: str) -> HttpResponse:
    rules = rulesets_with_page("new-battle").get(ruleset)
    if not rules:
        raise Http404
    if not may_start(request):
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect_to_login(request.path)
    given, text, keys = posted.nest(request.POST), Wording(language(), rules.locale), keyring.keys(request)
    claimants = identities.claimants(request)
    form = fill(partial(_fields, [each.option for each in claimants]), given, posted.read)
    house_rules = read_house_rules(request, rules, given)
    clock = fill(lambda _: [new_campaign.zone_field()], given, posted.read)
    save_or_delete_set(request, house_rules)
    if "_download" in request.POST and not house_rules.error:
        return as_download(rules, house_rules.form.settings, house_rules.name)
    form_key, error = request.POST.get("_key") or secrets.token_urlsafe(12), house_rules.form.error
    if "_confirm" in request.POST and not form.errors + clock.errors and not house_rules.error:
        players = [form.answer["player"]]
        if form.answer["phones"] == "one":
            players.append(form.answer["opponent"])
        name = form.answer["name"] or replace(text, names={"p1": players[0]})(say("{who:seat}’s battle", who="p1"))
        zone, chosen = clock.answer["zone"], house_rules.form.changes
        try:
            claimant = identities.chosen(claimants, form.answer.get("who"))
            earlier, account = (claimant.key, claimant.account) if claimant else (None, None)
            with transact():
                if not accounts.may_create(request.user):
                    rate_limits.spend(rate_limits.GUEST_BATTLES.of(too_many_requests.address(request)), on=form_key)
                campaign, key = tabletop_battles.start(
                    name, ruleset, players, earlier, account, form_key, zone=zone, settings=chosen
                )
            return keyring.hold(request, redirect("map", campaign.pk), [*keys, key])
        except Refusal as refusal:
            error = refusal
    refused = "_confirm" in request.POST and bool(error or house_rules.refusal)
    shown = {
        "clock": clock,
        "form": form,
        "house_rules": house_rules,
        "error": error,
        "tried": "_confirm" in request.POST,
        "form_key": form_key,
    }
    kept = partial(posted.inputs_under, given)
    response = page(
        request, "new_battle.html", text=text, rules=rules, status=400 if refused else 200, typed_under=kept, **shown
    )
    return too_many_requests.with_wait(response, error)


@require_POST
def allow_guests(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied
    tabletop_battles.let_guests_start(allowed="allow" in request.POST)
    return redirect("home")


def _fields(claimants: list[Option], answer: Answer) -> Iterator[Field]:
    if claimants:
        # The last option is "Someone else". A browser that is one person's offers that person.
        only = claimants[0].value if len(claimants) == 2 else None
        yield Choice("who", say("Who is starting this battle?"), claimants, initial=only)
    yield Text("player", say("Your name"), seat_holders.NAME.longest)
    phones = [
        Option("two", say("A phone each"), note=say("Your opponent scans a QR code.")),
        Option("one", say("One phone for both"), note=say("A cover screen comes before each secret.")),
    ]
    yield Choice("phones", say("You play on"), phones, initial="two")
    yield Text("opponent", say("Your opponent’s name"), seat_holders.NAME.longest, shown=answer["phones"] == "one")
    yield Text("name", say("The battle’s name"), optional=True, help=say("Optional."))
