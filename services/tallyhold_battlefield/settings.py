"""The fields of `battlefield.toml`. The default file says what each is for."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from tallyhold_battlefield.maps import RINGS
from tallyhold_contracts.battlefield import MAX_ENVOYS, MAX_SLOTS, BuildingEffects
from tallyhold_contracts.eras import GOODS_PER_ERA
from tallyhold_contracts.league import LEAGUES, League, MapName
from tallyhold_core.rules import Ratio, Section, is_rising
from tallyhold_core.rules.sections import IDENTIFIER, IDENTIFIER_FORM

_MAX_MINUTES = 365 * 24 * 60

_Count = Annotated[int, Field(ge=0, le=1_000_000)]
_Positive = Annotated[int, Field(ge=1, le=1_000_000)]
_Chance = Annotated[int, Field(ge=0, le=100)]
_Minutes = Annotated[int, Field(ge=1, le=_MAX_MINUTES)]
_Goods = Annotated[int, Field(ge=1, le=GOODS_PER_ERA)]


class PointsRange(Section):
    least: _Count
    most: _Count

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.least > self.most:
            raise ValueError("least must not be above most")
        return self


class OptionsTier(Section):
    from_attrition: _Count
    goods: _Goods


class Blueprint(Section):
    cost: Annotated[int, Field(ge=1, le=10**12)]
    minutes: _Minutes
    extra_advances_percent: Annotated[int, Field(ge=0, le=10_000)] = 0
    extra_points_percent: Annotated[int, Field(ge=0, le=10_000)] = 0
    no_attrition_percent: _Chance = 0
    double_attrition_percent: _Chance = 0

    @property
    def effects(self) -> BuildingEffects:
        return BuildingEffects(**self.model_dump(include=set(BuildingEffects.model_fields)))


class Settings(Section):
    resolver: Literal["builtin", "external"]
    advances_needed: dict[MapName, dict[League, _Positive]]
    points_per_hour: tuple[PointsRange, ...]
    slot_weights: tuple[_Count, ...]
    headquarters_slots: Annotated[int, Field(ge=0, le=MAX_SLOTS)]
    fight_advances: _Positive
    negotiation_advances: _Positive
    attrition_per_win: _Count
    lock_minutes: Annotated[int, Field(ge=0, le=_MAX_MINUTES)]
    advances_kept_percent: _Chance
    building_kept_percent: _Chance
    encounter_minutes: _Minutes
    recovery_seconds: _Count
    hopeless_ratio: Ratio
    certain_ratio: Ratio
    attack_bonus_cap_percent: Annotated[int, Field(ge=0)]
    envoys: Annotated[int, Field(ge=1, le=MAX_ENVOYS)]
    rounds: Annotated[int, Field(ge=1, le=20)]
    negotiation_options: Annotated[tuple[OptionsTier, ...], Field(max_length=100)]
    goods_per_building: _Goods
    era_counts_as: dict[str, str]
    rush_currency: str
    rush_price_per_hour: _Positive
    no_attrition_cap_percent: _Chance
    buildings: Annotated[dict[str, Blueprint], Field(max_length=100)]

    @field_validator("advances_needed")
    @classmethod
    def _complete(cls, table: dict[MapName, dict[League, int]]) -> dict[MapName, dict[League, int]]:
        for name in get_args(MapName):
            if missing := [league for league in LEAGUES if league not in table.get(name, {})]:
                raise ValueError(f"{name} lacks {', '.join(missing)}; give every league of both maps")
        return table

    @field_validator("points_per_hour")
    @classmethod
    def _one_a_ring(cls, ranges: tuple[PointsRange, ...]) -> tuple[PointsRange, ...]:
        if len(ranges) != RINGS:
            raise ValueError(f"must have a range for each of the {RINGS} rings")
        return ranges

    @field_validator("slot_weights")
    @classmethod
    def _can_be_drawn(cls, weights: tuple[int, ...]) -> tuple[int, ...]:
        if len(weights) != MAX_SLOTS + 1 or not any(weights):
            raise ValueError(f"must have a weight for each of 0 to {MAX_SLOTS} slots, and one above 0")
        return weights

    @field_validator("negotiation_options")
    @classmethod
    def _rising_from_zero(cls, tiers: tuple[OptionsTier, ...]) -> tuple[OptionsTier, ...]:
        levels = [tier.from_attrition for tier in tiers]
        if levels[:1] != [0] or not is_rising(levels):
            raise ValueError("from_attrition must be 0 in the first tier, and higher in each one after")
        return tiers

    @field_validator("buildings")
    @classmethod
    def _named_by_ids(cls, buildings: dict[str, Blueprint]) -> dict[str, Blueprint]:
        if not all(map(IDENTIFIER.match, buildings)):
            raise ValueError(f"each building's name must be {IDENTIFIER_FORM}")
        return buildings

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if not 0 <= self.hopeless_ratio < self.certain_ratio:
            raise ValueError("hopeless_ratio: must be from 0 up, and below certain_ratio")
        for name, blueprint in self.buildings.items():
            if blueprint.cost < self.goods_per_building:
                raise ValueError(f"buildings.{name}.cost: must be at least goods_per_building")
        return self
