import io
import struct

import pytest
from PIL import Image

from fanion.engine import Refusal
from fanion.formats.photos import to_jpeg

ORIENTATION, MAKE = 0x0112, 0x010F


def test_a_photo_is_turned_upright_shrunk_and_stripped():
    exif, taken = Image.Exif(), io.BytesIO()
    exif[ORIENTATION], exif[MAKE] = 6, "A phone"
    Image.new("RGB", (3200, 1600)).save(taken, "JPEG", exif=exif)
    kept = Image.open(io.BytesIO(to_jpeg("table.jpg", taken.getvalue())))
    assert (kept.size, dict(kept.getexif())) == ((800, 1600), {})


def test_what_is_not_a_picture_is_refused_by_name():
    with pytest.raises(Refusal, match=r"list\.svg is not a readable"):
        to_jpeg("list.svg", b"<svg/>")


def test_a_16_bit_png_keeps_its_shades():
    Image.new("I;16", (8, 8), 0x4000).save(file := io.BytesIO(), "PNG")
    assert Image.open(io.BytesIO(to_jpeg("grey.png", file.getvalue()))).getpixel((4, 4)) == (64, 64, 64)


def test_a_photo_with_a_malformed_tag_is_still_turned_upright():
    """Its orientation is 6, a quarter turn, and its resolution is text where a fraction belongs."""
    tags = struct.pack("<HHII", 0x0112, 3, 1, 6) + struct.pack("<HHI4s", 0x011A, 2, 4, b"abc\0")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    Image.new("RGB", (40, 20)).save(file := io.BytesIO(), "JPEG", exif=exif, dpi=(72, 72))
    assert Image.open(io.BytesIO(to_jpeg("photo.jpg", file.getvalue()))).size == (20, 40)
