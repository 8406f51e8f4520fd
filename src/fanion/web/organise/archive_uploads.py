"""Reads an uploaded archive, within the size that a browser may send."""

from typing import IO

from django.http import HttpRequest

from fanion.engine import Refusal, say

MOST_MEGABYTES = 160
"""The largest file that can be sent through a browser. The command line takes larger ones."""

TOO_LARGE = say(
    "That file is over {mb} MB. Use the command line for it: fanion import, or fanion verify.", mb=MOST_MEGABYTES
)


def uploaded_archive(request: HttpRequest) -> IO[bytes]:
    upload = request.FILES.get("archive")
    if upload is None or upload.file is None:
        raise Refusal(say("Choose an archive first."))
    if (upload.size or 0) > MOST_MEGABYTES << 20:
        raise Refusal(TOO_LARGE)
    return upload.file
