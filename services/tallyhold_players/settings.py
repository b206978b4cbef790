"""The fields of `players.toml`. The default file says what each is for."""

from typing import Annotated

from pydantic import Field

from tallyhold_core.rules import Section


class Settings(Section):
    starting_era: str
    guild_seats: Annotated[int, Field(ge=1, le=1000)]
    applications_per_player: Annotated[int, Field(ge=1, le=100)]
