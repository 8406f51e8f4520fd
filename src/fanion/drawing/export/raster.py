"""SVG to PNG, in a process of its own: resvg holds the interpreter's lock, and would stall every page."""

import subprocess
import sys
import threading
from pathlib import Path

FONT = Path(__file__).parent / "barlow-condensed-600.ttf"
_FAMILY = "Barlow Condensed SemiBold"
_ONE_AT_A_TIME = threading.Lock()


def rasterise(svg: str, width: int) -> bytes:
    """Returns an SVG as a PNG. This file is run by its path, so as not to wait for the package's imports."""
    with _ONE_AT_A_TIME:
        command = [sys.executable, "-P", __file__, str(width)]
        return subprocess.run(command, input=svg.encode(), stdout=subprocess.PIPE, check=True, timeout=120).stdout


def _main() -> None:
    from resvg_py import svg_to_bytes

    svg, width = sys.stdin.buffer.read().decode(), int(sys.argv[1])
    png = svg_to_bytes(svg, width=width, font_files=[str(FONT)], font_family=_FAMILY, sans_serif_family=_FAMILY)
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    _main()
