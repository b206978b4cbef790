"""What the shop asks for each of its wares at this moment, and what new rules change of that."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from tallyhold_contracts.shop import CatalogChanged
from tallyhold_core.service import Context, Decision, State
from tallyhold_shop import daily_sale, demand, pricing
from tallyhold_shop.pricing import Ware
from tallyhold_shop.rules import ShopRules
from tallyhold_shop.state import BUCKETS, DAILY_SALE, DEMAND, ENTERED, SHOP, ShopEvent, bucket_of


class Quote(NamedTuple):
    ware: Ware
    multiplier: Fraction
    on_sale: bool
    price: int


def quote(state: State, wares: Sequence[Ware], context: Context[ShopRules]) -> list[Quote]:
    # Read before any arithmetic, which would be done again for each entity that has to be loaded.
    ids = [ware.item.id for ware in wares]
    demands, buckets = state.each(DEMAND, ids), state.each(ENTERED, map(bucket_of, ids))
    drawn = state[DAILY_SALE, SHOP].items
    settings, quarter = context.rules.settings, demand.quarter_of(context.now)
    quotes = []
    for ware, bought, entered in zip(wares, demands, buckets, strict=True):
        units = demand.units_bought(bought, quarter, settings.demand_hours)
        idle = demand.is_idle(bought, entered[ware.item.id], quarter, settings.idle_hours)
        multiplier = pricing.demand_multiplier(units, idle, settings)
        # New rules may have taken a drawn item out of the sale, and SHOP-14 then checks its price with none.
        on_sale = ware.item.id in drawn and pricing.can_go_on_sale(ware.item, settings)
        price = pricing.unit_price(ware.base_price, multiplier, on_sale, settings)
        quotes.append(Quote(ware, multiplier, on_sale, price))
    return quotes


def on_rules(state: State, context: Context[ShopRules]) -> Decision:
    return Decision(_catalog_changes(state, context) + daily_sale.under_new_rules(state, context))


def _catalog_changes(state: State, context: Context[ShopRules]) -> list[ShopEvent]:
    """An item's wait for SHOP-4 starts when it enters the catalog."""
    before = dict.fromkeys(chain.from_iterable(state.each(ENTERED, BUCKETS))).keys()
    catalog = context.rules.world.catalog.keys()
    if before == catalog:
        return []
    return [
        CatalogChanged(
            entered=[item for item in catalog if item not in before],
            left=sorted(item for item in before if item not in catalog),
        )
    ]
