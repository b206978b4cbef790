"""The fields of a level's file, `level_<id>.toml`."""

from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from tallyhold_core.rules import Section
from tallyhold_kingdom.ground import TERRAIN
from tallyhold_kingdom.settings import Count, Gold, Name, Names, Ticks, Tiles, Title

MAX_SIDE_TILES = 200

_Place = tuple[Tiles, Tiles]
_Few = Field(max_length=200)


class Placed(Section):
    kind: Name
    at: _Place


class PlacedLair(Placed):
    first_raid_tick: Ticks | None = None
    """A lair without one never raids."""


class PlacedChest(Section):
    at: _Place
    gold: Gold


class Scripted(Section):
    tick: Ticks
    event: Name
    at: _Place | None = None


class Roaming(Section):
    cast: Names = ()
    every_ticks: Ticks = 200
    most: Count = 0


class RandomEvents(Section):
    events: Names = ()
    every_ticks: Ticks = 900


class Victory(Section):
    raze_lairs: bool = False
    slay: Names = ()
    within_ticks: Ticks | None = None

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not self.raze_lairs and not self.slay:
            raise ValueError("must set raze_lairs, or name monsters to slay")
        return self


class Level(Section):
    name: Title
    starting_gold: Gold
    castle: _Place
    victory: Victory
    buildings: Annotated[tuple[Placed, ...], _Few] = ()
    lairs: Annotated[tuple[PlacedLair, ...], _Few] = ()
    monsters: Annotated[tuple[Placed, ...], _Few] = ()
    chests: Annotated[tuple[PlacedChest, ...], _Few] = ()
    script: Annotated[tuple[Scripted, ...], _Few] = ()
    roaming: Roaming = Roaming()
    random_events: RandomEvents = RandomEvents()
    tiles: tuple[str, ...]

    @field_validator("tiles")
    @classmethod
    def _is_a_map(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        if not 0 < len(rows) <= MAX_SIDE_TILES or not 0 < len(rows[0]) <= MAX_SIDE_TILES:
            raise ValueError(f"must have 1 to {MAX_SIDE_TILES} rows of 1 to {MAX_SIDE_TILES} tiles")
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise ValueError(f"the row at y = {y} has {len(row)} tiles, but the first has {len(rows[0])}")
            for x, tile in enumerate(row):
                if tile not in TERRAIN:
                    raise ValueError(f"{tile!r} at [{x}, {y}] is not a tile; use one of {' '.join(TERRAIN)}")
        return rows
