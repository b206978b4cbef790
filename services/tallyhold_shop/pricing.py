"""What one unit costs (SHOP-2 to SHOP-7). Every step is an exact fraction, rounded once at the end."""

from fractions import Fraction
from typing import NamedTuple

from tallyhold_contracts.items import Aisle, Item
from tallyhold_contracts.shop import Trend
from tallyhold_core.rounding import half_up
from tallyhold_shop.settings import Settings

STEADY = Fraction(1)


class Ware(NamedTuple):
    """An item that the shop sells, with what the rules alone decide of its price."""

    item: Item
    aisle: Aisle
    currency: str
    base_price: Fraction


def base_price(item: Item, settings: Settings) -> Fraction | None:
    """SHOP-2. None for an item that is not for sale."""
    if item.aisle is None:
        return None
    if item.price is not None:
        price = Fraction(item.price)
    elif item.sell_price is not None and settings.sell_price_factor is not None:
        price = item.sell_price * settings.sell_price_factor
    else:
        return None
    markup = settings.markup_percent.get(item.aisle)
    return price * (1 + markup / 100) if markup else price


def demand_multiplier(units: int, idle: bool, settings: Settings) -> Fraction:
    """SHOP-3 and SHOP-4, within the bounds of SHOP-5."""
    reached = (tier.multiplier for tier in reversed(settings.demand_tiers) if units >= tier.units)
    multiplier = settings.idle_multiplier if idle else next(reached, STEADY)
    return min(max(multiplier, settings.lowest_multiplier), settings.highest_multiplier)


def trend(multiplier: Fraction) -> Trend:
    if multiplier == STEADY:
        return "steady"
    return "up" if multiplier > STEADY else "down"


def lowest_demand(settings: Settings) -> Fraction:
    """The lowest multiplier that demand can give."""
    steps = [0, *(tier.units for tier in settings.demand_tiers)]
    busy = (demand_multiplier(units, False, settings) for units in steps)
    return min(demand_multiplier(0, True, settings), *busy)


def can_go_on_sale(item: Item, settings: Settings) -> bool:
    """SHOP-6: equipment never does."""
    return settings.sale_items > 0 and item.slot is None and item.aisle not in settings.never_on_sale


def unit_price(base: Fraction, demand: Fraction, on_sale: bool, settings: Settings) -> int:
    """SHOP-7."""
    return rounded(base * demand * settings.sale_multiplier if on_sale else base * demand)


def rounded(price: Fraction) -> int:
    """Nothing is free."""
    return max(1, half_up(price))
