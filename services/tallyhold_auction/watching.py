"""Watchlists, and telling their players of a new listing (AUC-13)."""

from collections.abc import Iterable
from datetime import timedelta

from tallyhold_auction.admission import refuse_guests, tradable
from tallyhold_auction.rules import AuctionRules
from tallyhold_auction.state import LAST_TOLD, NOTICE, PAGE_SIZES, WATCHERS, WATCHLIST
from tallyhold_contracts.auction import (
    ItemUnwatched,
    ItemWatched,
    Listing,
    ListWatched,
    UnwatchItem,
    WatchedItem,
    WatchedItemListed,
    WatchItem,
)
from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.service import Context, Decision, Reader, State


def watch(state: State, command: WatchItem, context: Context[AuctionRules]) -> Decision:
    refuse_guests(context)
    watched, most = state[WATCHLIST, context.player].keys(), context.rules.settings.watched_items
    if command.item in watched:
        return Decision(answer=_whole_list(watched, context.rules))
    tradable(command.item, context.rules)
    if len(watched) >= most:
        raise Refusal("limit_reached", f"You can watch {most} items. Stop watching one first.", limit=most)
    event = ItemWatched(player=context.player, item=command.item)
    return Decision([event], answer=_whole_list(watched | {command.item}, context.rules))


def unwatch(state: State, command: UnwatchItem, context: Context[AuctionRules]) -> Decision:
    watched = state[WATCHLIST, context.player].keys()
    events = [ItemUnwatched(player=context.player, item=command.item)] if command.item in watched else []
    return Decision(events, answer=_whole_list(watched - {command.item}, context.rules))


async def list_watched(reader: Reader[AuctionRules], query: ListWatched) -> Page[WatchedItem]:
    watched, rules = await reader.look(
        lambda state, context: (state[WATCHLIST, context.player], context.rules)
    )
    after = reader.place(query) or ""
    rest = sorted(item for item in watched if item > after)
    items = rest[: query.limit]
    return Page(items=_named(items, rules), next=reader.cursor(query, items[-1]) if items != rest else None)


def should_tell(state: State, listing: Listing, context: Context[AuctionRules]) -> bool:
    """The quiet time starts only when there is someone to tell."""
    last = state[LAST_TOLD, (listing.seller, listing.item)]
    if last and context.now < last + timedelta(minutes=context.rules.settings.watch_quiet_minutes):
        return False
    watches_it_too = listing.item in state[WATCHLIST, listing.seller]
    return sum(state[PAGE_SIZES, listing.item]) > watches_it_too


def tell_a_page(state: State, key: tuple[str, int], _context: Context[AuctionRules]) -> Decision:
    """Each page's event makes the next page due, so that no decision is larger than one page."""
    notice, (_, page) = state[NOTICE, key], key
    if notice is None:
        return Decision()
    listing = notice.listing
    watchers = [player for player in state[WATCHERS, (listing.item, page)] if player != listing.seller]
    return Decision([WatchedItemListed(listing=listing, page=page, watchers=watchers)])


def _whole_list(items: Iterable[str], rules: AuctionRules) -> Page[WatchedItem]:
    return Page(items=_named(sorted(items), rules), next=None)


def _named(items: Iterable[str], rules: AuctionRules) -> list[WatchedItem]:
    """An item that has left the catalog goes by its id."""
    catalog = rules.world.catalog
    return [WatchedItem(item=item, name=catalog[item].name if item in catalog else item) for item in items]
