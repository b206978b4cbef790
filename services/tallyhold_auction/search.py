"""Finding listings (AUC-11).

Filters choose whole shelves, which are in order already. So no row is read only to be passed over, and a
page costs the same however many listings are open and however deep it lies.
"""

from collections.abc import Collection
from functools import lru_cache

from tallyhold_auction.rules import AuctionRules
from tallyhold_auction.state import BY_DATE, BY_PRICE, KINDS, MARKET, STALL, Kind
from tallyhold_auction.views import listings_at
from tallyhold_contracts.auction import Listing, SearchListings
from tallyhold_contracts.messages import Page
from tallyhold_core.service import Context, Reader, Span, State
from tallyhold_core.text_search import plain

_plain = lru_cache(maxsize=2**15)(plain)


async def search(reader: Reader[AuctionRules], query: SearchListings) -> Page[Listing]:
    def candidates(state: State, context: Context[AuctionRules]) -> tuple[Collection[Kind], AuctionRules]:
        kinds = state[STALL, query.seller] if query.seller else state[KINDS, MARKET]
        return kinds.values(), context.rules

    shelves = _shelves(*await reader.look(candidates), query)
    index = BY_DATE if query.sort.endswith("date") else BY_PRICE
    found = await reader.page(Span(index, shelves, descending=query.sort.startswith("-")), query)
    return found.page(await listings_at(reader, found.rows))


def _shelves(kinds: Collection[Kind], rules: AuctionRules, query: SearchListings) -> list[tuple[str, ...]]:
    text = _plain(query.q or "")
    listed = any(kind.rarity == query.rarity for kind in kinds)  # The rules may have dropped it since.
    rarity = query.rarity if query.rarity is None or listed else rules.world.rarity(query.rarity)
    chosen = [
        kind.shelves(query.seller or "")
        for kind in kinds
        if query.item in (None, kind.item)
        and rarity in (None, kind.rarity)
        and query.currency in (None, kind.currency)
        and (not text or _is_named(kind, text, rules))
    ]
    if query.seller:
        return sorted({shelves.by_seller for shelves in chosen})
    return sorted({shelves.by_item if query.item or text else shelves.by_rarity for shelves in chosen})


def _is_named(kind: Kind, text: str, rules: AuctionRules) -> bool:
    """An item is found by its name today, and by any that it was listed under."""
    today = rules.world.catalog.get(kind.item, kind)
    return text in _plain(today.name) or text in _plain(kind.name)
