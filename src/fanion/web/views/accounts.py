"""Organisers' accounts. The first is made through a link that `fanion serve` prints."""

from django.contrib import auth
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from fanion.store import codes, people
from fanion.store.locks import transact
from fanion.store.models import Campaign
from fanion.web.rendering import page
from fanion.web.views.creation import for_campaigns


def welcome_path() -> str | None:
    """The one-time link, while there is no account."""
    return None if User.objects.exists() else reverse("welcome", args=[codes.derived_code("first-organiser", 25)])


def welcome(request: HttpRequest, code: str) -> HttpResponse:
    """The first account organises the campaigns that were imported before it."""
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    with transact():
        if not constant_time_compare(request.path, welcome_path() or ""):
            raise Http404
        if form.is_valid():
            form.instance.is_staff = True
            auth.login(request, host := form.save())
            host.campaigns.set(imported := Campaign.objects.filter(ruleset__in=for_campaigns()))
            return redirect("home" if imported else "new")
    return page(request, "account.html", form=form, first=True)


def co_organise(request: HttpRequest, campaign_id: str, code: str) -> HttpResponse:
    """Someone with no account makes one here."""
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    with transact():
        campaign = get_object_or_404(Campaign, pk=campaign_id)
        if not constant_time_compare(code, campaign.organiser_code):
            raise Http404
        known = request.user if isinstance(request.user, User) else None
        if request.method == "POST" and (known or form.is_valid()):
            auth.login(request, people.admit_organiser(campaign, known or form.save()))
            return redirect("desk", campaign.pk)
    return page(request, "account.html", form=() if known else form, first=False, joining=campaign)


def sign_in(request: HttpRequest) -> HttpResponse:
    form = AuthenticationForm(request, request.POST or None)
    if form.is_valid():
        auth.login(request, form.get_user())
        then = request.GET.get("next", "")
        return redirect(then if then.startswith("/") and url_has_allowed_host_and_scheme(then, None) else "home")
    return page(request, "account.html", form=form, first=False, no_account=not User.objects.exists())


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("home")
