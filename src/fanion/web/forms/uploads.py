"""Reads the pictures that come with a form."""

from django.http import HttpRequest

from fanion.formats.photos import MOST_MEGABYTES


def uploaded_photos(request: HttpRequest, name: str) -> list[tuple[str, bytes]]:
    most = (MOST_MEGABYTES << 20) + 1
    return [(upload.name or "", upload.read(most)) for upload in request.FILES.getlist(name)]
