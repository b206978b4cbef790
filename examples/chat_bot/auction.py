"""The auction house and the watchlist."""

from pydantic import PositiveInt

from examples.chat_bot.commands import MAX_ROWS, Asker, Asset, Command, Lines
from examples.chat_bot.money import Money, Typed
from tallyhold_contracts.auction import Listing, WatchedItem
from tallyhold_contracts.messages import Page


async def create(
    asker: Asker,
    item: Asset,
    quantity: PositiveInt,
    price: Typed | None = None,
    *,
    bid: Typed | None = None,
    hours: PositiveInt = 24,
    currency: Asset | None = None,
) -> Lines:
    if price is None and bid is None:
        return ["Give a price for the whole lot, a first bid such as bid=50, or both."]
    currency = asker.money.currency(currency)
    listing = await asker.client.auction.create(
        await asker.item(item),
        quantity,
        total_price=asker.money.units(price, currency) if price else None,
        starting_bid=asker.money.units(bid, currency) if bid else None,
        duration_hours=hours,
        currency=currency,
        community=asker.community,
        key=asker.key,
    )
    return [f"Listed, at a commission of {listing.tax_percent}%.", _row(listing, asker.money)]


async def search(asker: Asker, *words: str) -> Lines:
    found = await asker.client.auction.search(" ".join(words) or None, limit=MAX_ROWS).page()
    more = ["There are more. Search by name to narrow it down."] if found.next else []
    return [*(_row(lot, asker.money) for lot in found.items), *more] or ["No open listing matches."]


async def mine(asker: Asker) -> Lines:
    rows = [_row(listing, asker.money) async for listing in asker.client.auction.history("open")]
    return rows or ["You list nothing."]


async def buy(asker: Asker, listing: str) -> Lines:
    bought = await asker.client.auction.buy(listing, key=asker.key)
    paid = asker.money.amount(bought.total_price, bought.currency)
    return [f"Bought {bought.quantity:,} {bought.item} for {paid}."]


async def bid(asker: Asker, listing: str, amount: Typed) -> Lines:
    money, currency = asker.money, (await asker.client.auction.listing(listing)).currency
    units = money.units(amount, currency)
    lot = await asker.client.auction.bid(listing, units, key=asker.key)
    if lot.sold_for is not None:
        return [f"Bought {lot.quantity:,} {lot.item} for {money.amount(lot.sold_for, currency)}."]
    return [f"You lead with {money.amount(units, currency)}.", _row(lot, money)]


async def cancel(asker: Asker, listing: str) -> Lines:
    lot = await asker.client.auction.cancel(listing, key=asker.key)
    return [f"Cancelled. You get {lot.quantity:,} {lot.item} back."]


async def watch(asker: Asker, item: Asset | None = None) -> Lines:
    auction = asker.client.auction
    return _watchlist(
        await (auction.watch(await asker.item(item), key=asker.key) if item else auction.watchlist().page())
    )


async def unwatch(asker: Asker, item: Asset) -> Lines:
    return _watchlist(await asker.client.auction.unwatch(await asker.item(item), key=asker.key))


def _row(lot: Listing, money: Money) -> str:
    terms = [f"buy for {money.amount(lot.total_price, lot.currency)}"] if lot.total_price else []
    terms += [f"next bid {money.amount(lot.min_bid, lot.currency)}"] if lot.min_bid else []
    terms += [f"ends {lot.expires_at:%b %d %H:%M} UTC"]
    return f"{lot.id}: {lot.quantity:,} {lot.name} from {lot.seller}, {', '.join(terms)}"


def _watchlist(watched: Page[WatchedItem]) -> Lines:
    return [f"You watch {', '.join(each.name for each in watched.items) or 'nothing'}."]


COMMANDS = [
    Command("auction list", "ITEM QUANTITY [PRICE] [bid=FIRST] [hours=24] [currency=NAME]", create),
    Command("auction search", "[NAME]", search),
    Command("auction mine", "", mine),
    Command("auction buy", "LISTING", buy),
    Command("auction bid", "LISTING AMOUNT", bid),
    Command("auction cancel", "LISTING", cancel),
    Command("watch", "[ITEM]", watch),
    Command("unwatch", "ITEM", unwatch),
]
