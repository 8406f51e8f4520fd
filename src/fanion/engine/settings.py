"""Types for a ruleset's settings, which refuse what a settings file gets wrong."""

from typing import Annotated

import pydantic

Amount = Annotated[int, pydantic.Field(ge=0, le=100_000, strict=True)]
Positive = Annotated[int, pydantic.Field(ge=1, le=100_000, strict=True)]
Face = Annotated[int, pydantic.Field(ge=1, le=6, strict=True)]

no_unknown_keys = pydantic.with_config(pydantic.ConfigDict(extra="forbid"))
