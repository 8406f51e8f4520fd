"""Guards plain forms that edit saved text against overwriting someone else's change.

Each input is posted with the value that it was opened with: see `opened_with` in `parts/common.html`.
"""

from django.http import HttpRequest

from fanion.store.conflicts import ChangedMeanwhile


def touched(request: HttpRequest, name: str) -> bool:
    return name in request.POST and request.POST[name] != request.POST.get(f"_was.{name}")


def to_show(request: HttpRequest, name: str, saved: str) -> str:
    """Returns what was typed in the input or, if it was left alone, what is saved now."""
    return request.POST.get(name, "") if touched(request, name) else saved


def to_save(request: HttpRequest, name: str, saved: str) -> str:
    """Returns the same as `to_show`, but refuses to overwrite a saved value that the form has not seen."""
    value = to_show(request, name, saved)
    if saved not in (value, request.POST.get(f"_was.{name}", saved)):
        raise ChangedMeanwhile.to(saved)
    return value
