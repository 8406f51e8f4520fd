"""Writes a picture as an upright JPEG with no metadata.

Its arguments are the longest side to keep, and the most megapixels of a JPEG, a PNG and a WebP.
"""

import io
import math
import struct
import sys
from contextlib import suppress

from PIL import ExifTags, Image, ImageOps

_OVER_LIMIT = 3


def _main(longest: int, jpeg: int, png: int, webp: int) -> None:
    with Image.open(io.BytesIO(sys.stdin.buffer.read()), formats=("JPEG", "PNG", "WEBP")) as image:
        if image.width * image.height > {"PNG": png, "WEBP": webp}.get(image.format or "", jpeg) * 1_000_000:
            sys.exit(_OVER_LIMIT)
        upright = _shrunk_upright(image, longest)
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    flat.save(output := io.BytesIO(), "JPEG", quality=82)
    sys.stdout.buffer.write(output.getvalue())


def _shrunk_upright(image: Image.Image, longest: int) -> Image.Image:
    orientation = None
    with suppress(OSError, ValueError, SyntaxError, TypeError, struct.error):
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    if image.mode == "I;16":
        # Converting would clip every shade above 255 to white.
        image = image.point(lambda shade: shade / 256).convert("L")
    # A JPEG can be decoded at a half, a quarter or an eighth of its size.
    scale = min(1, longest / max(image.size))
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    image.thumbnail((longest, longest))
    # Turning a picture rewrites its metadata, which fails on a malformed tag, so it gets none but the orientation.
    bare = Image.frombytes("RGBA", image.size, image.convert("RGBA").tobytes())
    if orientation in range(2, 9):
        bare.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(bare)


if __name__ == "__main__":
    try:
        _main(*map(int, sys.argv[1:]))
    except (MemoryError, Image.DecompressionBombError):
        sys.exit(_OVER_LIMIT)
