"""The catalog, and what the shop asks for each of its wares at this moment (SHOP-1)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tallyhold_contracts.items import Item
from tallyhold_contracts.messages import Page
from tallyhold_contracts.shop import CatalogChanged, ListCatalog, ListOffers, Offer
from tallyhold_core.service import Context, Decision, Reader, State, page_of_ids
from tallyhold_shop import daily_sale, demand, pricing
from tallyhold_shop.rules import ShopRules, Ware
from tallyhold_shop.state import DAILY_SALE, DEMAND, ENTERED, SHOP, ShopEvent


class Quote(NamedTuple):
    ware: Ware
    multiplier: Fraction
    on_sale: bool
    price: int


def quote(state: State, wares: Sequence[Ware], context: Context[ShopRules]) -> list[Quote]:
    # Read before any arithmetic, which would be done again for each entity that has to be loaded.
    demands = [state[DEMAND, ware.item.id] for ware in wares]
    entered, drawn = state[ENTERED, SHOP], state[DAILY_SALE, SHOP].items
    settings, quarter = context.rules.settings, demand.quarter_of(context.now)
    quotes = []
    for ware, bought in zip(wares, demands, strict=True):
        units = demand.units_bought(bought, quarter, settings.demand_hours)
        idle = demand.is_idle(bought, entered[ware.item.id], quarter, settings.idle_hours)
        multiplier = pricing.demand_multiplier(units, idle, settings)
        # New rules may have made a drawn item equipment, whose price SHOP-14 checks with no sale.
        on_sale = ware.item.id in drawn and pricing.can_go_on_sale(ware.item)
        price = pricing.unit_price(ware.base_price, multiplier, on_sale, settings)
        quotes.append(Quote(ware, multiplier, on_sale, price))
    return quotes


def on_rules(state: State, context: Context[ShopRules]) -> Decision:
    return Decision(_catalog_changes(state, context) + daily_sale.under_new_rules(state, context))


def _catalog_changes(state: State, context: Context[ShopRules]) -> list[ShopEvent]:
    """An item's wait for SHOP-4 starts when it enters the catalog."""
    before, catalog = state[ENTERED, SHOP].keys(), context.rules.world.catalog.keys()
    if before == catalog:
        return []
    return [CatalogChanged(entered=sorted(catalog - before), left=sorted(before - catalog))]


async def list_catalog(reader: Reader[ShopRules], query: ListCatalog) -> Page[Item]:
    catalog = await reader.look(lambda _, context: context.rules.world.catalog)
    found = page_of_ids(reader, query, list(catalog))
    return found.page([catalog[item] for item in found.rows])


async def list_offers(reader: Reader[ShopRules], query: ListOffers) -> Page[Offer]:
    wares = await reader.look(lambda _, context: context.rules.wares)
    found = page_of_ids(reader, query, [item for item in wares if query.aisle in (None, wares[item].aisle)])

    def quote_page(state: State, context: Context[ShopRules]) -> list[Quote]:
        present = context.rules.wares  # The rules may have changed since the first look.
        return quote(state, [present[item] for item in found.rows if item in present], context)

    return found.page([offer_of(quoted) for quoted in await reader.look(quote_page)])


def offer_of(quoted: Quote) -> Offer:
    ware = quoted.ware
    return Offer(
        item=ware.item.id,
        name=ware.item.name,
        aisle=ware.aisle,
        currency=ware.currency,
        base_price=pricing.rounded(ware.base_price),
        price=quoted.price,
        trend=pricing.trend(quoted.multiplier),
        on_sale=quoted.on_sale,
    )
