"""Checks passwords within the rate limits, signs accounts in, and makes the link for a lost password."""

import secrets
from typing import Any

from django.contrib import auth
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from fanion.store import codes
from fanion.store.locks import transact
from fanion.store.people import rate_limits
from fanion.web.site import too_many_requests

_COOKIE = "fanion_known"
_LIFETIME = 400 * 24 * 3600


def passes(request: HttpRequest, form: BaseForm, username: str) -> bool:
    """Checks a form that holds this account's password, or raises `TooMany`.

    The try is counted before it is checked, so that tries sent together cannot outrun the limit. A browser that has
    signed in to the account has a count of its own, which no stranger can use up.
    """
    name, address = User.normalize_username(username.strip()), too_many_requests.address(request)
    browser, _, proof = request.COOKIES.get(_COOKIE, "").partition(".")
    if constant_time_compare(proof, _proof(browser, name)):
        spent = rate_limits.spend(rate_limits.PASSWORDS_BY_VISITOR.of(name, proof))
    else:
        spent = rate_limits.spend(
            rate_limits.PASSWORDS_BY_VISITOR.of(name, address),
            rate_limits.PASSWORDS_BY_ACCOUNT.of(name),
            rate_limits.PASSWORDS_BY_ADDRESS.of(address),
        )
    form.full_clean()
    if not {"__all__", "password", "username", "old_password"} & form.errors.keys():
        rate_limits.refund(spent)
    return form.is_valid()


def sign_in(request: HttpRequest, account: User, response: HttpResponse) -> HttpResponse:
    with transact():
        auth.login(request, account)
    browser = secrets.token_hex(8)
    flags: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": request.is_secure()}
    response.set_cookie(_COOKIE, f"{browser}.{_proof(browser, account.username)}", _LIFETIME, **flags)
    return response


def reset_path(account: User) -> str:
    """Returns the path at which to choose a new password. It lapses at the next sign-in, or after a day."""
    return reverse("reset", args=[account.pk, default_token_generator.make_token(account)])


def _proof(browser: str, username: str) -> str:
    return codes.derived_code(f"known/{codes.hashed(browser)}/{codes.hashed(username)}", 25)
