"""Pages and the API. Everything here is built from a viewer's view, never from the whole state."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
