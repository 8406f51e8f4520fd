"""The `fanion` command."""

import sys

import typer

from fanion.cli import offline, serving
from fanion.engine import Refusal

app = typer.Typer(
    help="Runs a wargame club's campaign.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (serving.serve, serving.demo, offline.simulate, offline.rules, offline.roster):
    app.command()(command)


def main() -> None:
    """Bad input ends in one line that names the cause."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", line_buffering=True)
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], standalone_mode=False))
    except Refusal as refusal:
        sys.exit(f"fanion: {refusal}")
    except OSError as error:
        sys.exit(f"fanion: {error.filename}: {error.strerror}" if error.filename else f"fanion: {error}")
    except typer.TyperException as error:
        print(f"fanion: {error.format_message()}", file=sys.stderr)
        sys.exit(2)
