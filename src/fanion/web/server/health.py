"""The address that a monitor calls to see that the server and its database answer."""

from django.http import HttpRequest, HttpResponse

from fanion.store.models import Campaign


def health(request: HttpRequest) -> HttpResponse:
    Campaign.objects.exists()
    return HttpResponse("ok", content_type="text/plain")
