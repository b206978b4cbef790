"""The fields of `inbox.toml`. The default file says what each is for."""

from typing import Annotated

from pydantic import Field

from tallyhold_core.rules import Section


class Settings(Section):
    # Once it is lowered, one delivery drops all that an inbox has too many. So that has a bound.
    messages_kept: Annotated[int, Field(ge=1, le=10_000)]
    feed_days: Annotated[int, Field(ge=1, le=3650)]
