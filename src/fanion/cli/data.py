"""The data folder, and setting Django up on it."""

from pathlib import Path
from typing import Annotated, Any

import typer
from platformdirs import user_data_path

from fanion.engine import Refusal, say

Data = Annotated[Path, typer.Option(envvar="FANION_DATA", help="Where campaigns are kept.")]
USUAL_DATA = user_data_path("fanion", appauthor=False)


def start(data: Path, **overrides: Any) -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError

    from fanion.web import installation

    if data.is_file():
        raise Refusal(say("{path} is a file, and --data takes a folder.", path=str(data)))
    try:
        installation.start(data, **overrides)
    except (DatabaseError, ImproperlyConfigured, ValueError) as error:
        raise Refusal(say("The database cannot be opened: {cause}.", cause=" ".join(str(error).split()))) from None
