"""The offers, as a player sees them (SHOP-1)."""

from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import Invalid
from tallyhold_contracts.shop import ListOffers, Offer
from tallyhold_core.rules.catalog import as_aisle
from tallyhold_core.service import Context, Reader, State, page_of_items
from tallyhold_shop import pricing
from tallyhold_shop.offers import Quote, quote
from tallyhold_shop.rules import ShopRules


async def list_offers(reader: Reader[ShopRules], query: ListOffers) -> Page[Offer]:
    shelves = await reader.look(lambda _, context: context.rules.shelves)
    shelf = shelves.get(None if query.aisle is None else as_aisle(query.aisle))
    if shelf is None:
        aisles = [aisle for aisle in shelves if aisle]
        raise Invalid(f"aisle: choose from {', '.join(aisles)}.", field="aisle", aisles=aisles)
    found = page_of_items(reader, query, shelf.only(query.ids), query.q)

    def quote_page(state: State, context: Context[ShopRules]) -> list[Quote]:
        present = context.rules.wares  # The rules may have changed since the first look.
        return quote(state, [present[item.id] for item in found.rows if item.id in present], context)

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
