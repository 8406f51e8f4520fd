"""Tells a browser how far its slow request has got."""

from django.conf import settings
from django.http import HttpRequest, JsonResponse

from fanion.engine.basics.wording import Wording
from fanion.store import slow_work
from fanion.web.site.html_wording import language


def browser_of(request: HttpRequest) -> str:
    """Tells browsers apart by the one cookie that they all have."""
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def progress(request: HttpRequest) -> JsonResponse:
    jobs = slow_work.jobs_of(browser_of(request))
    if not (jobs and (job := jobs[-1]).doing):
        return JsonResponse({})
    return JsonResponse({"doing": Wording(language())(job.doing), "done": job.done, "total": job.total})
