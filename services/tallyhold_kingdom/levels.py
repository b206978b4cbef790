"""The fields of a level's file, `level_<id>.toml`."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from tallyhold_contracts.kingdom import LevelId
from tallyhold_contracts.kingdom_game import Topic
from tallyhold_core.rules import Identifier, Section
from tallyhold_kingdom.ground import TERRAIN
from tallyhold_kingdom.settings import Count, Gold, Hardship, Names, Text, Ticks, Tiles, Title

MAX_SIDE_TILES = 200

_Place = tuple[Tiles, Tiles]
_Few = Field(max_length=200)
_Goal = Annotated[int, Field(ge=0, le=1_000_000_000)]
_OBSTACLES = {"convoy": "besiegers", "cache": "guardian", "hoard": "lair"}


class Placed(Section):
    kind: Identifier
    at: _Place


class PlacedLair(Placed):
    first_raid_tick: Ticks | None = None
    """A lair without one never raids."""


class PlacedChest(Section):
    at: _Place
    gold: Gold


class Scripted(Section):
    tick: Ticks
    event: Identifier
    at: _Place | None = None


class Roaming(Section):
    cast: Names = ()
    every_ticks: Ticks = 200
    most: Count = 0


class RandomEvents(Section):
    events: Names = ()
    every_ticks: Ticks = 900


class Tip(Section):
    tick: Ticks
    text: Text
    topic: Topic = "crown"


class Hidden(Section):
    kind: Literal["convoy", "cache", "hoard"]
    at: _Place
    besiegers: Names = ()
    guardian: Identifier | None = None
    lair: Identifier | None = None

    @model_validator(mode="after")
    def _has_its_obstacle(self) -> Self:
        needed = _OBSTACLES[self.kind]
        if [field for field in _OBSTACLES.values() if getattr(self, field)] != [needed]:
            raise ValueError(f"a {self.kind} must set {needed}, and no other obstacle")
        return self


class Conditions(Section):
    raze_lairs: bool = False
    slay: Names = ()
    hold_out_ticks: _Goal = 0
    treasury: _Goal = 0
    caravan_trips: _Goal = 0
    castle_level: _Goal = 0

    def asks_something(self) -> bool:
        return any(getattr(self, field) for field in Conditions.model_fields)


class Victory(Conditions):
    within_ticks: Ticks | None = None


class Plan(Conditions):
    name: Title


class Epilogue(Section):
    now_open: Annotated[tuple[Text, ...], _Few] = ()
    planned: Annotated[tuple[Text, ...], _Few] = ()


class Level(Section):
    name: Title
    story: Text = ""
    tip: Text = ""
    starting_gold: Gold
    settlement_coins: Gold = 0
    next_level: LevelId | None = None
    epilogue: Epilogue | None = None
    castle: _Place
    victory: Victory
    plans: Annotated[tuple[Plan, ...], Field(max_length=3)] = ()
    discoveries: Annotated[tuple[Hidden, ...], Field(max_length=2)] = ()
    tips: Annotated[tuple[Tip, ...], _Few] = ()
    buildings: Annotated[tuple[Placed, ...], _Few] = ()
    lairs: Annotated[tuple[PlacedLair, ...], _Few] = ()
    monsters: Annotated[tuple[Placed, ...], _Few] = ()
    chests: Annotated[tuple[PlacedChest, ...], _Few] = ()
    script: Annotated[tuple[Scripted, ...], _Few] = ()
    roaming: Roaming = Roaming()
    random_events: RandomEvents = RandomEvents()
    tiles: tuple[str, ...]

    def gold_at_start(self, hardship: Hardship) -> int:
        return self.starting_gold * hardship.starting_gold_percent // 100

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
