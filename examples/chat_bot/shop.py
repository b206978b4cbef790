"""The wallet, the shop and the cart."""

from pydantic import PositiveInt

from examples.chat_bot.commands import PREFIX, Asker, Asset, Command, Lines, item_id
from examples.chat_bot.text import amounts
from tallyhold_contracts.items import Aisle, Rarity
from tallyhold_contracts.shop import Cart, Offer, Trade

_TRENDS = {"up": ", rising", "down": ", falling", "steady": ""}


async def balance(asker: Asker) -> Lines:
    wallet = await asker.client.wallet()
    held = [f"Held ({each.kind}): {each.amount:,} {each.asset}" for each in wallet.held]
    return [f"You have {amounts(wallet.balances)}.", *held]


async def shop(asker: Asker, aisle: Aisle | None = None) -> Lines:
    aisles = (await asker.client.world.get()).aisles
    aisle = aisle.lower() if aisle else next(iter(aisles), None)
    if aisle not in aisles:
        return [f"The aisles are {', '.join(aisles)}." if aisles else "The shop sells nothing."]
    offers = [_offer(offer) async for offer in asker.client.shop.offers(aisle=aisle)]
    others = ", ".join(other for other in aisles if other != aisle)
    return [f"The {aisle} aisle (others: {others}). To buy: {PREFIX}shop buy ITEM", *offers]


async def buy(asker: Asker, item: Asset, quantity: PositiveInt = 1) -> Lines:
    return _receipt(await asker.client.shop.buy({await item_id(asker, item): quantity}, key=asker.key))


async def sell(asker: Asker, item: Asset, quantity: PositiveInt = 1) -> Lines:
    return _receipt(await asker.client.shop.sell({await item_id(asker, item): quantity}, key=asker.key))


async def sell_all(asker: Asker, rarity: Rarity | None = None) -> Lines:
    return _receipt(await asker.client.shop.sell_all(rarity, key=asker.key))


async def show_cart(asker: Asker) -> Lines:
    return _cart(await asker.client.shop.cart())


async def add_to_cart(asker: Asker, item: Asset, quantity: PositiveInt = 1) -> Lines:
    items = _contents(await asker.client.shop.cart())
    item = await item_id(asker, item)
    items[item] = items.get(item, 0) + quantity
    return _cart(await asker.client.shop.save_cart(items, key=asker.key))


async def remove_from_cart(asker: Asker, item: Asset) -> Lines:
    items = _contents(await asker.client.shop.cart())
    items.pop(await item_id(asker, item), None)
    return _cart(await asker.client.shop.save_cart(items, key=asker.key))


async def clear_cart(asker: Asker) -> Lines:
    return _cart(await asker.client.shop.empty_cart(key=asker.key))


async def buy_cart(asker: Asker) -> Lines:
    return _receipt(await asker.client.shop.check_out(key=asker.key))


def _offer(offer: Offer) -> str:
    notes = _TRENDS[offer.trend] + (", on sale" if offer.on_sale else "")
    return f"{offer.item}: {offer.name}, {offer.price:,} {offer.currency}{notes}"


def _receipt(trade: Trade) -> Lines:
    verb = "Bought" if trade.kind == "purchase" else "Sold"
    items = amounts({line.item: line.quantity for line in trade.lines})
    return [f"{verb} {items} for {amounts(trade.total)}."]


def _contents(cart: Cart) -> dict[str, int]:
    return {line.item: line.quantity for line in cart.lines}


def _cart(cart: Cart) -> Lines:
    if not cart.lines:
        return ["Your cart is empty."]
    return [f"Your cart has {amounts(_contents(cart))}, for {amounts(cart.total)}."]


COMMANDS = [
    Command("balance", "", balance),
    Command("shop", "[AISLE]", shop),
    Command("shop buy", "ITEM [QUANTITY]", buy),
    Command("cart", "", show_cart),
    Command("cart add", "ITEM [QUANTITY]", add_to_cart),
    Command("cart remove", "ITEM", remove_from_cart),
    Command("cart clear", "", clear_cart),
    Command("cart buy", "", buy_cart),
    Command("sell", "ITEM [QUANTITY]", sell),
    Command("sell all", "[RARITY]", sell_all),
]
