"""The fields of `auction.toml`. The default file says what each is for."""

from typing import Annotated

from pydantic import AfterValidator, Field, field_validator

from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.rules import Rarity, Section, is_rising

MAX_QUANTITY = 10**9
"""Under any rules. The order of unit prices is exact up to here."""

_YEAR_HOURS = 365 * 24


def _lowest_first(bounds: tuple[int, int]) -> tuple[int, int]:
    if bounds[0] > bounds[1]:
        raise ValueError("the lowest price must come first")
    return bounds


_Price = Annotated[int, Field(ge=1, le=MAX_AMOUNT)]
_Bounds = Annotated[tuple[_Price, _Price], AfterValidator(_lowest_first)]
_Percent = Annotated[int, Field(ge=0, le=100)]
_Count = Annotated[int, Field(ge=0, le=100)]
_Hours = Annotated[int, Field(ge=1, le=_YEAR_HOURS)]


class TaxTier(Section):
    listings: _Count
    percent: _Percent


class Settings(Section):
    allow_guests: bool
    durations_hours: Annotated[tuple[_Hours, ...], Field(min_length=1, max_length=100)]
    max_quantity: Annotated[int, Field(ge=1, le=MAX_QUANTITY)]
    max_instances: Annotated[int, Field(ge=1, le=100)]
    max_total_price: _Price
    open_listings: _Count
    vip_open_listings: _Count
    tax_hours: _Hours
    tax_tiers: tuple[TaxTier, ...]
    cancelled_counted: _Count
    min_tax_percent: _Percent
    bid_step_percent: _Percent
    bid_extension_seconds: Annotated[int, Field(ge=0, le=_YEAR_HOURS * 3600)]
    announced_rarities: tuple[Rarity, ...]
    watched_items: Annotated[int, Field(ge=0, le=500)]
    watch_quiet_minutes: Annotated[int, Field(ge=0, le=_YEAR_HOURS * 60)]
    trend_percent: _Percent
    unit_prices: dict[str, dict[Rarity, _Bounds]] | None = None

    @field_validator("tax_tiers")
    @classmethod
    def _rising_from_zero(cls, tiers: tuple[TaxTier, ...]) -> tuple[TaxTier, ...]:
        if not tiers or tiers[0].listings:
            raise ValueError("the first tier must have listings = 0")
        if not is_rising(tier.listings for tier in tiers):
            raise ValueError("each tier must have more listings than the one before")
        return tiers
