"""The fields of `shop.toml`. The default file says what each is for."""

from typing import Annotated

from pydantic import AfterValidator, Field, field_validator

from tallyhold_core.rules import Aisle, Asset, Ratio, Section, between, is_rising
from tallyhold_core.rules.catalog import as_aisle

SHOP_FILE = "shop.toml"

MAX_DEMAND_HOURS = 7 * 24
"""Demand is remembered for this long, whatever the rules, since `evolve` cannot read them."""

_MAX_HOURS = 100 * 365 * 24

_Aisle = Annotated[Aisle, AfterValidator(as_aisle)]
_Factor = Annotated[Ratio, between("0", "1000000")]
_Share = Annotated[Ratio, between("0", "1")]
_Hours = Annotated[int, Field(ge=1, le=_MAX_HOURS)]


class DemandTier(Section):
    units: Annotated[int, Field(ge=1)]
    multiplier: _Factor


class Settings(Section):
    aisles: tuple[_Aisle, ...]
    sell_price_factor: _Factor | None = None
    markup_percent: dict[_Aisle, _Factor]
    aisle_currencies: dict[_Aisle, Asset]
    demand_hours: Annotated[int, Field(ge=1, le=MAX_DEMAND_HOURS)]
    demand_tiers: Annotated[tuple[DemandTier, ...], Field(max_length=100)]
    idle_hours: _Hours
    idle_multiplier: _Share
    # SHOP-5 holds under any rules, so a game can only narrow its bounds.
    lowest_multiplier: Annotated[Ratio, between("0.85", "1")]
    highest_multiplier: Annotated[Ratio, between("1", "1.50")]
    sale_items: Annotated[int, Field(ge=0)]
    sale_multiplier: _Share
    never_on_sale: tuple[_Aisle, ...]
    limit_hours: _Hours
    vip_limit_factor: Annotated[int, Field(ge=1, le=1000)]

    @field_validator("demand_tiers")
    @classmethod
    def _rising(cls, tiers: tuple[DemandTier, ...]) -> tuple[DemandTier, ...]:
        if not is_rising(tier.units for tier in tiers):
            raise ValueError("each tier must have more units than the one before")
        return tiers
