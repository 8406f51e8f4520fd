"""The page on which an account is deleted, by its owner or by whoever hosts the server."""

from django import forms
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from fanion.engine import Refusal, say
from fanion.store.people import account_deletion, accounts
from fanion.web.accounts import passwords
from fanion.web.forms import posted
from fanion.web.site import too_many_requests
from fanion.web.site.html_wording import language
from fanion.web.site.rendering import page


@login_required
def delete_own(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    return _deletion_page(request, request.user, request.user)


@login_required
def delete_other(request: HttpRequest, number: int) -> HttpResponse:
    assert isinstance(request.user, User)
    if not request.user.is_staff:
        raise PermissionDenied
    others = accounts.with_passwords().filter(is_staff=False)
    return _deletion_page(request, request.user, get_object_or_404(others, pk=min(number, 2**31 - 1)))


def _deletion_page(request: HttpRequest, asker: User, account: User) -> HttpResponse:
    if settings.FANION_DEMO:
        raise PermissionDenied
    own, error = asker == account, None
    successor = posted.page_number(request.POST.get("successor"))
    if request.method == "POST":
        try:
            _require_confirmation(request, asker)
            wiped = account_deletion.delete(
                account, successor=successor, erase_seats="seats" in request.POST, by_owner=own, language=language()
            )
            if own:
                auth.logout(request)
            return page(request, "account_deleted.html", own=own, wiped=wiped)
        except Refusal as refusal:
            error = refusal
    host = account_deletion.remaining_host(account)
    response = page(
        request,
        "delete_account.html",
        status=400 if error else 200,
        account=account,
        own=own,
        host=host,
        successors=list(account_deletion.possible_hosts(account)) if account.is_staff and not host else None,
        successor=successor,
        only_account=account_deletion.ONLY_ACCOUNT,
        alone=account_deletion.run_alone(account),
        seats=list(account_deletion.seats_of(account)),
        error=error,
    )
    return too_many_requests.with_wait(response, error)


def _require_confirmation(request: HttpRequest, asker: User) -> None:
    """Asks for the password of whoever is signed in, unless theirs is a referee's account, which has none."""
    if "sure" not in request.POST:
        raise Refusal(say("Tick the box to confirm."))
    if asker.has_usable_password() and not passwords.passes(request, _Password(asker, request), asker.username):
        raise Refusal(say("That is not your password. Nothing was deleted."))


class _Password(forms.Form):
    password = forms.CharField(strip=False)

    def __init__(self, account: User, request: HttpRequest) -> None:
        super().__init__(request.POST)
        self._account = account

    def clean_password(self) -> None:
        if not self._account.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("wrong")
