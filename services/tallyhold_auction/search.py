"""Finding listings (AUC-11).

Filters choose whole shelves, which are in order already. So no row is read only to be passed over, and a
page costs the same however many listings are open and however deep it lies.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import get_args

from tallyhold_auction.admission import unknown
from tallyhold_auction.rules import AuctionRules
from tallyhold_auction.state import BY_DATE, BY_PRICE, CLOSED, HISTORY, KINDS, MARKET, OPEN, STALL, Kind
from tallyhold_contracts.auction import (
    GetListing,
    HistoryEntry,
    HistoryKind,
    ListHistory,
    Listing,
    ListingEvent,
    SearchListings,
)
from tallyhold_contracts.messages import Page
from tallyhold_core.service import Context, Reader, Span, State

AuctionReader = Reader[AuctionRules]

# Unicode does not take these apart into a letter and a mark.
_STROKED_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "æ": "ae", "œ": "oe", "\u0131": "i"}
)


async def search(reader: AuctionReader, query: SearchListings) -> Page[Listing]:
    def candidates(state: State, context: Context[AuctionRules]) -> tuple[Iterable[Kind], AuctionRules]:
        kinds = state[STALL, query.seller] if query.seller else state[KINDS, MARKET]
        return kinds.values(), context.rules

    shelves = _shelves(*await reader.look(candidates), query)
    index = BY_DATE if query.sort.endswith("date") else BY_PRICE
    found = await reader.page(Span(index, shelves, descending=query.sort.startswith("-")), query)
    return found.page(await _listings_at(reader, found.rows))


async def get_listing(reader: AuctionReader, query: GetListing) -> Listing:
    opened, closed = await reader.look(lambda state, _: (state[OPEN, query.id], state[CLOSED, query.id]))
    if opened:
        return opened.listing
    if closed is None:
        raise unknown(query.id)
    return (await _listings_at(reader, [closed.position]))[0]


async def list_history(reader: AuctionReader, query: ListHistory) -> Page[HistoryEntry]:
    """AUC-14."""
    kinds = [query.kind] if query.kind else get_args(HistoryKind)
    found = await reader.page(
        Span(HISTORY, [(reader.player, kind) for kind in kinds], descending=True), query
    )
    listings = await _listings_at(reader, [position for _, position in found.rows])
    return found.page(
        [
            HistoryEntry(kind=kind, **dict(listing))
            for (kind, _), listing in zip(found.rows, listings, strict=True)
        ]
    )


def _shelves(kinds: Iterable[Kind], rules: AuctionRules, query: SearchListings) -> list[tuple[str, ...]]:
    text = _plain(query.q or "")
    chosen = [
        kind.shelves(query.seller or "")
        for kind in kinds
        if query.item in (None, kind.item)
        and query.rarity in (None, kind.rarity)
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


@lru_cache(maxsize=2**15)
def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(unaccented.translate(_STROKED_LETTERS).split())


async def _listings_at(reader: AuctionReader, positions: Sequence[int]) -> list[Listing]:
    events = await reader.events(ListingEvent, positions)
    return [events[position].listing for position in positions]
