"""House rules as a TOML file: each key changes one of a ruleset's settings."""

import tomllib
from typing import Any

from fanion.engine import Refusal, say


def read_settings(data: bytes) -> dict[str, Any]:
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(say("The settings file is not in UTF-8. Save it again with that encoding.")) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal(say("The settings file is not valid TOML: {cause}.", cause=str(error))) from None
