"""What the auction house remembers, and how each event changes it.

Index rows hold positions in the log. The event there carries the listing as it last stood.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple, assert_never

from tallyhold_auction import supply
from tallyhold_auction.pricing import Price, asking_price
from tallyhold_auction.tally import Tally, after_sale
from tallyhold_contracts.auction import (
    WATCHERS_PER_EVENT,
    BidPlaced,
    HistoryKind,
    ItemUnwatched,
    ItemWatched,
    Listing,
    ListingCancelled,
    ListingCreated,
    ListingExpired,
    ListingShortened,
    ListingSold,
    ListingTakenDown,
    Status,
    WatchedItemListed,
)
from tallyhold_core.service import Draft, Entity, Index, Row

AuctionEvent = (
    ListingCreated
    | BidPlaced
    | ListingShortened
    | ListingSold
    | ListingExpired
    | ListingCancelled
    | ListingTakenDown
    | WatchedItemListed
    | ItemWatched
    | ItemUnwatched
)

MARKET = ""
"""Stands for all items, in a key. No item has this id."""


class Open(NamedTuple):
    """An open listing, with the positions of its first event and its latest."""

    listing: Listing
    first: int
    latest: int


class Closed(NamedTuple):
    status: Status
    position: int


class Kind(NamedTuple):
    """All that a search can filter by, but for the seller. No rarity is the empty string."""

    item: str
    rarity: str
    currency: str
    name: str

    @classmethod
    def of(cls, listing: Listing) -> "Kind":
        return cls(listing.item, listing.rarity or "", listing.currency, listing.name)

    def shelves(self, seller: str = "") -> "Shelves":
        return Shelves(
            by_rarity=("rarity", self.rarity, self.currency),
            by_item=("item", self.item, self.rarity, self.currency),
            by_seller=("seller", seller, self.item, self.rarity, self.currency),
        )


class Shelves(NamedTuple):
    """The prefixes under which a listing stands. Any search is a merge of whole shelves of one sort."""

    by_rarity: tuple[str, ...]
    by_item: tuple[str, ...]
    by_seller: tuple[str, ...]


class Notice(NamedTuple):
    """A page of watchers who have yet to be told of a listing."""

    listing: Listing
    at: datetime


BY_PRICE: Index[int] = Index("by_price", int)
BY_DATE: Index[int] = Index("by_date", int)
"""Open listings, by shelf."""
HISTORY: Index[tuple[HistoryKind, int]] = Index("history", tuple[HistoryKind, int])
"""By player, kind and position."""
WATCHED: Index[str] = Index("watched", str)
"""By player and item."""


def _open_rows(_id: str, opened: Open | None) -> Iterator[Row]:
    if opened:
        listing, first, latest = opened
        unit_price = asking_price(listing).unit_order()
        for shelf in Kind.of(listing).shelves(listing.seller):
            yield BY_PRICE.row((*shelf, *unit_price, first), latest)
            yield BY_DATE.row((*shelf, listing.created_at, first), latest)
        yield HISTORY.row((listing.seller, "open", first), ("open", latest))


OPEN: Entity[Open | None] = Entity(
    "open",
    Open | None,
    blank=None,
    rows=_open_rows,
    due=lambda opened: opened.listing.expires_at if opened else None,
)
CLOSED: Entity[Closed | None] = Entity("closed", Closed | None, blank=None)
"""Both by the listing's id."""
PROLONGED: Entity[dict[str, datetime]] = Entity("prolonged", dict[str, datetime], blank={})
"""Under `MARKET`: the ends that late bids have moved, by open listing."""
STALL: Entity[dict[str, Kind]] = Entity("stall", dict[str, Kind], blank={})
"""By seller: their open listings, by id."""
KINDS: Entity[dict[str, Kind]] = Entity("kinds", dict[str, Kind], blank={})
"""Under `MARKET`: the shelves that were ever used. It grows with the catalog, not with the listings."""
OPEN_COUNT: Entity[int] = Entity("open_count", int, blank=0)
"""Under `MARKET`."""
SUPPLY: Entity[supply.Supply] = Entity("supply", supply.Supply, blank=())
"""By item."""
TALLY: Entity[Tally] = Entity("tally", Tally, blank=Tally())
"""By item, or `MARKET`, and currency."""

WATCHLIST: Entity[dict[str, int]] = Entity(
    "watchlist",
    dict[str, int],
    blank={},
    rows=lambda player, items: (WATCHED.row((player, item), item) for item in items),
)
"""By player: for each item, the page of its watchers that they are on."""
WATCHERS: Entity[tuple[str, ...]] = Entity("watchers", tuple[str, ...], blank=())
"""By item and page. Pages keep a watch cheap and an event small, however many watch the item."""
PAGE_SIZES: Entity[tuple[int, ...]] = Entity("page_sizes", tuple[int, ...], blank=())
"""By item."""
LAST_TOLD: Entity[datetime | None] = Entity("last_told", datetime | None, blank=None)
"""By seller and item."""
NOTICE: Entity[Notice | None] = Entity(
    "notice", Notice | None, blank=None, due=lambda notice: notice.at if notice else None
)
"""By listing and page."""

ENTITIES = (
    OPEN,
    OPEN_COUNT,
    CLOSED,
    PROLONGED,
    STALL,
    KINDS,
    SUPPLY,
    TALLY,
    WATCHLIST,
    WATCHERS,
    PAGE_SIZES,
    LAST_TOLD,
    NOTICE,
)


def evolve(draft: Draft, event: AuctionEvent) -> None:
    match event:
        case ListingCreated():
            _open(draft, event.listing)
            if event.tells_watchers:
                draft[LAST_TOLD, (event.listing.seller, event.listing.item)] = event.listing.created_at
                _queue_notice(draft, event.listing, from_page=0)
        case BidPlaced() | ListingShortened():
            first = _still_open(draft, event.listing).first
            draft[OPEN, event.listing.id] = Open(event.listing, first, draft.position)
            _note_end(draft, event.listing)
        case ListingSold():
            _close(draft, event.listing, "sale")
            _record_sale(draft, event)
        case ListingCancelled():
            _close(draft, event.listing, "unsold")
            draft[SUPPLY, event.listing.item] = supply.after_cancelling(
                draft[SUPPLY, event.listing.item], event
            )
        case ListingExpired() | ListingTakenDown():
            _close(draft, event.listing, "unsold")
        case WatchedItemListed():
            draft[NOTICE, (event.listing.id, event.page)] = None
            _queue_notice(draft, event.listing, from_page=event.page + 1)
        case ItemWatched():
            _watch(draft, event.player, event.item)
        case ItemUnwatched():
            _unwatch(draft, event.player, event.item)
        case _:
            assert_never(event)


def chosen_end(listing: Listing) -> datetime:
    """The end that its seller chose, before any late bid."""
    return listing.created_at + timedelta(hours=listing.duration_hours)


def _note_end(draft: Draft, listing: Listing) -> None:
    ends = draft[PROLONGED, MARKET]
    if listing.status == "open" and listing.expires_at > chosen_end(listing):
        draft[PROLONGED, MARKET] = ends | {listing.id: listing.expires_at}
    elif listing.id in ends:
        draft[PROLONGED, MARKET] = {other: end for other, end in ends.items() if other != listing.id}


def _open(draft: Draft, listing: Listing) -> None:
    kind = Kind.of(listing)
    draft[OPEN, listing.id] = Open(listing, draft.position, draft.position)
    draft[OPEN_COUNT, MARKET] += 1
    draft[STALL, listing.seller] = draft[STALL, listing.seller] | {listing.id: kind}
    draft[SUPPLY, listing.item] = supply.after_listing(draft[SUPPLY, listing.item], listing)
    if (key := " ".join(kind)) not in draft[KINDS, MARKET]:
        draft[KINDS, MARKET] = draft[KINDS, MARKET] | {key: kind}


def _still_open(draft: Draft, listing: Listing) -> Open:
    opened = draft[OPEN, listing.id]
    if opened is None:
        raise ValueError(f"listing {listing.id} is changed after it was closed")
    return opened


def _close(draft: Draft, listing: Listing, to_the_seller: HistoryKind) -> None:
    _still_open(draft, listing)
    draft[OPEN, listing.id] = None
    draft[OPEN_COUNT, MARKET] -= 1
    _note_end(draft, listing)
    draft[CLOSED, listing.id] = Closed(listing.status, draft.position)
    stall = draft[STALL, listing.seller]
    draft[STALL, listing.seller] = {other: kind for other, kind in stall.items() if other != listing.id}
    draft.add(HISTORY, (listing.seller, to_the_seller, draft.position), (to_the_seller, draft.position))


def _record_sale(draft: Draft, sale: ListingSold) -> None:
    listing = sale.listing
    draft.add(HISTORY, (sale.buyer, "purchase", draft.position), ("purchase", draft.position))
    price, at = Price(sale.price, listing.quantity), listing.closed_at or draft.at
    for key in ((listing.item, listing.currency), (MARKET, listing.currency)):
        draft[TALLY, key] = after_sale(draft[TALLY, key], price, at, sale.day)


def _queue_notice(draft: Draft, listing: Listing, from_page: int) -> None:
    sizes = draft[PAGE_SIZES, listing.item]
    page = next((page for page in range(from_page, len(sizes)) if sizes[page]), None)
    if page is not None:
        draft[NOTICE, (listing.id, page)] = Notice(listing, draft.at)


def _watch(draft: Draft, player: str, item: str) -> None:
    sizes = draft[PAGE_SIZES, item]
    page = next((page for page, size in enumerate(sizes) if size < WATCHERS_PER_EVENT), len(sizes))
    draft[WATCHLIST, player] = draft[WATCHLIST, player] | {item: page}
    _set_page(draft, item, page, (*draft[WATCHERS, (item, page)], player))


def _unwatch(draft: Draft, player: str, item: str) -> None:
    watchlist = dict(draft[WATCHLIST, player])
    page = watchlist.pop(item)
    draft[WATCHLIST, player] = watchlist
    _set_page(draft, item, page, tuple(other for other in draft[WATCHERS, (item, page)] if other != player))


def _set_page(draft: Draft, item: str, page: int, watchers: tuple[str, ...]) -> None:
    sizes = draft[PAGE_SIZES, item]
    draft[WATCHERS, (item, page)] = watchers
    draft[PAGE_SIZES, item] = (*sizes[:page], len(watchers), *sizes[page + 1 :])
