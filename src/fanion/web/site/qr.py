"""QR codes, as inline SVG."""

import segno
from markupsafe import Markup


def qr_code(link: str) -> Markup:
    return Markup(segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr"))
