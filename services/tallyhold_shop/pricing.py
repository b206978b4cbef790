"""What one unit costs (SHOP-2 to SHOP-7). Every step is an exact fraction, rounded once at the end."""

from fractions import Fraction

from tallyhold_contracts.items import Item
from tallyhold_contracts.shop import Trend
from tallyhold_core.rounding import half_up
from tallyhold_shop.settings import Settings

STEADY = Fraction(1)


def base_price(item: Item, settings: Settings) -> Fraction:
    """SHOP-2."""
    if item.aisle is None:
        raise ValueError(f"{item.id} is in no aisle, so it has no price")
    price = item.price if item.price is not None else (item.sell_price or 0) * settings.sell_price_factor
    return price * (1 + Fraction(settings.markup_percent.get(item.aisle, 0), 100))


def demand_multiplier(units: int, idle: bool, settings: Settings) -> Fraction:
    """SHOP-3 and SHOP-4, within the bounds of SHOP-5."""
    reached = (tier.multiplier for tier in reversed(settings.demand_tiers) if units >= tier.units)
    multiplier = settings.idle_multiplier if idle else next(reached, STEADY)
    return min(max(multiplier, settings.lowest_multiplier), settings.highest_multiplier)


def trend(multiplier: Fraction) -> Trend:
    if multiplier == STEADY:
        return "steady"
    return "up" if multiplier > STEADY else "down"


def can_go_on_sale(item: Item) -> bool:
    """SHOP-6: equipment never does."""
    return item.aisle != "equipment" and item.slot is None


def unit_price(base: Fraction, demand: Fraction, on_sale: bool, settings: Settings) -> int:
    """SHOP-7."""
    return rounded(base * demand * settings.sale_multiplier if on_sale else base * demand)


def lowest_price(item: Item, settings: Settings) -> int:
    """The least that the item can ever cost under these settings (SHOP-14)."""
    return unit_price(base_price(item, settings), settings.lowest_multiplier, can_go_on_sale(item), settings)


def rounded(price: Fraction) -> int:
    """Nothing is free."""
    return max(1, half_up(price))
