"""Uploaded pictures are re-encoded: that bounds their size and drops their metadata, such as where they were taken."""

import io

from PIL import Image

from fanion.engine import Refusal, say
from fanion.formats import decoders

MOST_MEGABYTES = 40
MOST_MEGAPIXELS = {"jpeg": 110, "png": 50, "webp": 25}
"""A JPEG is decoded at a fraction of its size. A PNG takes up to 8 bytes for each pixel, and a WebP 16."""
LONGEST_SIDE = 1600
_MOST_SECONDS = 10


def to_jpeg(name: str, data: bytes, longest: int = LONGEST_SIDE) -> bytes:
    too_large = say(
        "{name} is too large: a picture may have {mb} MB, and {jpeg} megapixels as a JPEG, {png} as a PNG or {webp} "
        "as a WebP. Save a smaller copy as a JPEG.",
        name=name,
        mb=MOST_MEGABYTES,
        **MOST_MEGAPIXELS,
    )
    if len(data) > MOST_MEGABYTES << 20:
        raise Refusal(too_large)
    try:
        return decoders.run("picture.py", data, longest, *MOST_MEGAPIXELS.values(), seconds=_MOST_SECONDS)
    except decoders.OverLimitError:
        raise Refusal(too_large) from None
    except decoders.UnreadableError:
        raise Refusal(say("{name} is not a readable JPEG, PNG or WebP picture.", name=name)) from None


def shape_of(jpeg: bytes) -> float:
    """Returns the height divided by the width, for a picture that `to_jpeg` has made."""
    with Image.open(io.BytesIO(jpeg)) as image:
        return image.height / image.width
