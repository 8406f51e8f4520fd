"""Refuses a request that is too large before any view reads it, with a page or JSON that names the limit."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import BadRequest, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError

from fanion.engine import Message, say
from fanion.formats import uploads
from fanion.web.decide.list_uploads import PASTED
from fanion.web.site import errors

MOST_MEGABYTES = 2
"""The largest body that the API takes, and the most text in a form apart from its files and a pasted list."""
_TOO_MUCH_TEXT = say(
    "A form may hold {mb} MB of text, and a pasted list of {list} MB. Shorten it, and try again.",
    mb=MOST_MEGABYTES,
    list=uploads.MOST_MEGABYTES,
)


def within_limits(handle: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            excess = _excess(request)
        except (MultiPartParserError, BadRequest):
            return errors.unreadable(request)
        return errors.too_large(request, excess) if excess else handle(request)

    return middleware


def _excess(request: HttpRequest) -> Message | None:
    """Says which limit a request is over, if any. Django checks its own limits when the fields are first read."""
    length = request.headers.get("Content-Length", "")
    if errors.is_for_api(request) and length.isdecimal() and int(length) > MOST_MEGABYTES << 20:
        return say("The request’s body is over the limit of {mb} MB.", mb=MOST_MEGABYTES)
    try:
        fields = [*request.GET.lists(), *request.POST.lists()]
    except RequestDataTooBig:
        return _TOO_MUCH_TEXT
    except TooManyFieldsSent:
        return say("The form is over the limit of {n} fields.", n=settings.DATA_UPLOAD_MAX_NUMBER_FIELDS)
    except TooManyFilesSent:
        return say("The form is over the limit of {n} files.", n=settings.DATA_UPLOAD_MAX_NUMBER_FILES)
    typed = sum(len(value) for name, values in fields if name != PASTED for value in values)
    return _TOO_MUCH_TEXT if typed > MOST_MEGABYTES << 20 else None
