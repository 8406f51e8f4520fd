"""Uploaded pictures are re-encoded: that bounds their size and drops their metadata, such as where they were taken."""

import io
import struct
from contextlib import suppress

from PIL import ExifTags, Image, ImageOps

from fanion.engine import Refusal, say

MOST_MEGABYTES = 20
MOST_MEGAPIXELS = 80
LONGEST_SIDE = 1600


def to_jpeg(name: str, data: bytes, longest: int = LONGEST_SIDE) -> bytes:
    too_large = say(
        "{name} is too large: a photo may have {mb} MB and {mp} megapixels.",
        name=name,
        mb=MOST_MEGABYTES,
        mp=MOST_MEGAPIXELS,
    )
    if len(data) > MOST_MEGABYTES * 1024 * 1024:
        raise Refusal(too_large)
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise Refusal(too_large)
            upright = _shrunk_upright(image, longest)
    except Image.DecompressionBombError:
        raise Refusal(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(say("{name} is not a readable JPEG, PNG or WebP picture.", name=name)) from None
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    output = io.BytesIO()
    flat.save(output, "JPEG", quality=82)
    return output.getvalue()


def _shrunk_upright(image: Image.Image, longest: int) -> Image.Image:
    orientation = None
    with suppress(OSError, ValueError, SyntaxError, TypeError, struct.error):
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    if image.mode == "I;16":
        # Converting would clip every shade above 255 to white.
        image = image.point(lambda shade: shade / 256).convert("L")
    image.thumbnail((longest, longest))
    # Turning a picture rewrites its metadata, which fails on a malformed tag, so it gets none but the orientation.
    bare = Image.frombytes("RGBA", image.size, image.convert("RGBA").tobytes())
    if orientation in range(2, 9):
        bare.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(bare)


def shape_of(jpeg: bytes) -> float:
    """Returns a picture's height divided by its width."""
    with Image.open(io.BytesIO(jpeg)) as image:
        return image.height / image.width
