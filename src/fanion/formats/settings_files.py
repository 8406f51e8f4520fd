"""House rules as a TOML file: each key changes one of a ruleset's settings."""

import re
import tomllib
from typing import Any

from fanion.engine import Refusal, say

_BEFORE_ANY_QUOTE = re.compile(r"^[^\"'\n]*", re.MULTILINE)


def read_settings(data: bytes) -> dict[str, Any]:
    try:
        text = re.sub("\r\n?", "\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(say("The settings file is not in UTF-8. Save it again with that encoding.")) from None
    if not text.strip():
        raise Refusal(say("This file is empty."))
    try:
        # A French keyboard puts a no-break space round an equals sign, where nobody can see it.
        return tomllib.loads(_BEFORE_ANY_QUOTE.sub(lambda start: re.sub("[\u00a0\u202f]", " ", start[0]), text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal(say("The settings file is not valid TOML: {cause}.", cause=str(error))) from None
