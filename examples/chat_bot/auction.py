"""The auction house and the watchlist."""

from pydantic import PositiveInt

from examples.chat_bot.commands import MAX_ROWS, Asker, Asset, Command, Lines, currency_id, item_id
from tallyhold_contracts.auction import Listing, WatchedItem
from tallyhold_contracts.messages import Page


async def create(
    asker: Asker,
    item: Asset,
    quantity: PositiveInt,
    price: PositiveInt | None = None,
    *,
    bid: PositiveInt | None = None,
    hours: PositiveInt = 24,
    currency: Asset | None = None,
) -> Lines:
    if price is None and bid is None:
        return ["Give a price for the whole lot, a first bid such as bid=50, or both."]
    listing = await asker.client.auction.create(
        await item_id(asker, item),
        quantity,
        total_price=price,
        starting_bid=bid,
        duration_hours=hours,
        currency=await currency_id(asker, currency),
        community=asker.community,
        key=asker.key,
    )
    return [f"Listed, at a commission of {listing.tax_percent}%.", _row(listing)]


async def search(asker: Asker, *words: str) -> Lines:
    found = await asker.client.auction.search(" ".join(words) or None, limit=MAX_ROWS).page()
    more = ["There are more. Search by name to narrow it down."] if found.next else []
    return [*map(_row, found.items), *more] or ["No open listing matches."]


async def mine(asker: Asker) -> Lines:
    return [_row(listing) async for listing in asker.client.auction.history("open")] or ["You list nothing."]


async def buy(asker: Asker, listing: str) -> Lines:
    bought = await asker.client.auction.buy(listing, key=asker.key)
    return [f"Bought {bought.quantity:,} {bought.item} for {bought.total_price:,} {bought.currency}."]


async def bid(asker: Asker, listing: str, amount: PositiveInt) -> Lines:
    lot = await asker.client.auction.bid(listing, amount, key=asker.key)
    if lot.status == "sold":
        return [f"Bought {lot.quantity:,} {lot.item} for {lot.sold_for:,} {lot.currency}."]
    return [f"You lead with {lot.top_bid:,} {lot.currency}.", _row(lot)]


async def cancel(asker: Asker, listing: str) -> Lines:
    lot = await asker.client.auction.cancel(listing, key=asker.key)
    return [f"Cancelled. You get {lot.quantity:,} {lot.item} back."]


async def watch(asker: Asker, item: Asset | None = None) -> Lines:
    auction, item = asker.client.auction, item and await item_id(asker, item)
    return _watchlist(await (auction.watch(item, key=asker.key) if item else auction.watchlist().page()))


async def unwatch(asker: Asker, item: Asset) -> Lines:
    return _watchlist(await asker.client.auction.unwatch(await item_id(asker, item), key=asker.key))


def _row(lot: Listing) -> str:
    terms = [f"buy for {lot.total_price:,} {lot.currency}"] if lot.total_price else []
    terms += [f"next bid {lot.min_bid:,} {lot.currency}"] if lot.min_bid else []
    terms += [f"ends {lot.expires_at:%b %d %H:%M} UTC"]
    return f"{lot.id}: {lot.quantity:,} {lot.name} from {lot.seller}, {', '.join(terms)}"


def _watchlist(watched: Page[WatchedItem]) -> Lines:
    return [f"You watch {', '.join(each.name for each in watched.items) or 'nothing'}."]


COMMANDS = [
    Command("auction list", "ITEM QUANTITY [PRICE] [bid=FIRST] [hours=24] [currency=coins]", create),
    Command("auction search", "[NAME]", search),
    Command("auction mine", "", mine),
    Command("auction buy", "LISTING", buy),
    Command("auction bid", "LISTING AMOUNT", bid),
    Command("auction cancel", "LISTING", cancel),
    Command("watch", "[ITEM]", watch),
    Command("unwatch", "ITEM", unwatch),
]
