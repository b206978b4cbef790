"""The catalog and the offers, as a player sees them (SHOP-1)."""

from tallyhold_contracts.items import Item
from tallyhold_contracts.messages import Page
from tallyhold_contracts.shop import ListCatalog, ListOffers, Offer
from tallyhold_core.service import Context, Reader, State, page_of_ids
from tallyhold_shop import pricing
from tallyhold_shop.offers import Quote, quote
from tallyhold_shop.rules import ShopRules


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
