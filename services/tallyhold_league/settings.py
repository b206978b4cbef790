"""The fields of `league.toml`. The default file says what each is for."""

from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from tallyhold_contracts.league import LEAGUES, League, MapName
from tallyhold_contracts.ledger import MAX_MOVES
from tallyhold_contracts.values import Amount, Label
from tallyhold_core.rules import Section, is_rising

MAX_GUILDS = 24
"""On one battlefield. The smaller map's outer ring has room for no more headquarters."""
MAX_POINTS = 10**9

_Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
_Changes = Annotated[
    tuple[Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS)], ...],
    Field(min_length=2, max_length=MAX_GUILDS),
]
_Reward = Annotated[dict[str, Amount], Field(max_length=MAX_MOVES)]


class Estimate(Section):
    most_points: _Points
    full_members: Annotated[int, Field(ge=1)]
    full_level: Annotated[int, Field(ge=1)]


class Settings(Section):
    battle_days: Annotated[int, Field(ge=1, le=365)]
    rest_days: Annotated[int, Field(ge=0, le=365)]
    maps: Annotated[tuple[MapName, ...], Field(min_length=1)]
    technology: Label
    league_points: dict[League, _Points]
    most_points: _Points
    point_changes: Annotated[tuple[_Changes, ...], Field(min_length=1)]
    underdog_gain_percent: Annotated[int, Field(ge=0, le=1000)]
    underdog_loss_percent: Annotated[int, Field(ge=0, le=1000)]
    championship_seasons: Annotated[int, Field(ge=1)]
    estimate: Estimate
    rewards: dict[MapName, dict[League, Annotated[list[_Reward], Field(max_length=MAX_GUILDS)]]]

    @property
    def sizes(self) -> range:
        """How many guilds a battlefield can have."""
        return range(len(self.point_changes[0]), len(self.point_changes[-1]) + 1)

    @field_validator("league_points")
    @classmethod
    def _rising(cls, starts: dict[League, int]) -> dict[League, int]:
        if starts.keys() != set(LEAGUES):
            raise ValueError(f"must give each of {', '.join(LEAGUES)}")
        if starts[LEAGUES[0]] or not is_rising(starts[league] for league in LEAGUES):
            raise ValueError(f"must rise from {LEAGUES[0]} = 0 to {LEAGUES[-1]}")
        return starts

    @field_validator("point_changes")
    @classmethod
    def _one_row_a_size(cls, rows: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], ...]:
        rows = tuple(sorted(rows, key=len))
        if any(len(longer) != len(shorter) + 1 for shorter, longer in pairwise(rows)):
            raise ValueError("must have one row of each length, from the shortest to the longest")
        return rows

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        top = self.league_points[LEAGUES[-1]]
        if self.most_points < top:
            raise ValueError(f"most_points: must be at least {top}, where {LEAGUES[-1]} begins")
        if self.estimate.most_points >= top:
            raise ValueError(f"estimate.most_points: must be below {top}, where {LEAGUES[-1]} begins")
        for name in self.maps:
            if self.rewards.get(name, {}).keys() != set(LEAGUES):
                raise ValueError(f"rewards.{name}: must have a list for each of {', '.join(LEAGUES)}")
        return self
