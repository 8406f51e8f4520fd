import io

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
