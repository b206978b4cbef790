"""The wallet, the shop and the cart."""

from pydantic import PositiveInt

from examples.chat_bot.commands import PREFIX, Asker, Asset, Command, Lines
from examples.chat_bot.money import Money
from tallyhold_contracts.items import Rarity
from tallyhold_contracts.shop import Cart, Offer, Trade

_TRENDS = {"up": ", rising", "down": ", falling", "steady": ""}
_MAX_OFFERS = 30


async def balance(asker: Asker) -> Lines:
    wallet = await asker.client.wallet()
    held = [f"Held ({each.kind}): {asker.money.amount(each.amount, each.asset)}" for each in wallet.held]
    return [f"You have {asker.money.amounts(wallet.balances)}.", *held]


async def shop(asker: Asker, *words: str) -> Lines:
    aisles = asker.world.aisles
    aisle = " ".join(words).lower() or next(iter(aisles), None)
    if aisle not in aisles:
        return [f"The aisles are {', '.join(aisles)}." if aisles else "The shop sells nothing."]
    found = await asker.client.shop.offers(aisle=aisle, limit=_MAX_OFFERS).page()
    offers = [_offer(offer, asker.money) for offer in found.items]
    offers += [f"There are more. Try {PREFIX}shop search NAME"] if found.next else []
    others = ", ".join(other for other in aisles if other != aisle) or "none"
    return [f"The {aisle} aisle (others: {others}). To buy: {PREFIX}shop buy ITEM", *offers]


async def search(asker: Asker, word: str, *words: str) -> Lines:
    found = await asker.client.shop.offers(q=" ".join([word, *words]), limit=_MAX_OFFERS).page()
    more = ["There are more. Type more of the name."] if found.next else []
    return [*(_offer(offer, asker.money) for offer in found.items), *more] or ["Nothing for sale matches."]


async def buy(asker: Asker, item: Asset, quantity: PositiveInt = 1) -> Lines:
    return _receipt(
        asker.money, await asker.client.shop.buy({await asker.item(item): quantity}, key=asker.key)
    )


async def sell(asker: Asker, item: Asset, quantity: PositiveInt = 1) -> Lines:
    return _receipt(
        asker.money, await asker.client.shop.sell({await asker.item(item): quantity}, key=asker.key)
    )


async def sell_all(asker: Asker, rarity: Rarity | None = None) -> Lines:
    return _receipt(asker.money, await asker.client.shop.sell_all(rarity, key=asker.key))


async def show_cart(asker: Asker) -> Lines:
    return _cart(asker.money, await asker.client.shop.cart())


async def add_to_cart(asker: Asker, item: Asset, quantity: PositiveInt = 1) -> Lines:
    items = _contents(await asker.client.shop.cart())
    item = await asker.item(item)
    items[item] = items.get(item, 0) + quantity
    return _cart(asker.money, await asker.client.shop.save_cart(items, key=asker.key))


async def remove_from_cart(asker: Asker, item: Asset) -> Lines:
    items = _contents(await asker.client.shop.cart())
    items.pop(await asker.item(item), None)
    return _cart(asker.money, await asker.client.shop.save_cart(items, key=asker.key))


async def clear_cart(asker: Asker) -> Lines:
    return _cart(asker.money, await asker.client.shop.empty_cart(key=asker.key))


async def buy_cart(asker: Asker) -> Lines:
    return _receipt(asker.money, await asker.client.shop.check_out(key=asker.key))


def _offer(offer: Offer, money: Money) -> str:
    notes = _TRENDS[offer.trend] + (", on sale" if offer.on_sale else "")
    return f"{offer.item}: {offer.name}, {money.amount(offer.price, offer.currency)}{notes}"


def _receipt(money: Money, trade: Trade) -> Lines:
    verb = "Bought" if trade.kind == "purchase" else "Sold"
    items = money.amounts({line.item: line.quantity for line in trade.lines})
    return [f"{verb} {items} for {money.amounts(trade.total)}."]


def _contents(cart: Cart) -> dict[str, int]:
    return {line.item: line.quantity for line in cart.lines}


def _cart(money: Money, cart: Cart) -> Lines:
    if not cart.lines:
        return ["Your cart is empty."]
    return [f"Your cart has {money.amounts(_contents(cart))}, for {money.amounts(cart.total)}."]


COMMANDS = [
    Command("balance", "", balance),
    Command("shop", "[AISLE]", shop),
    Command("shop search", "NAME", search),
    Command("shop buy", "ITEM [QUANTITY]", buy),
    Command("cart", "", show_cart),
    Command("cart add", "ITEM [QUANTITY]", add_to_cart),
    Command("cart remove", "ITEM", remove_from_cart),
    Command("cart clear", "", clear_cart),
    Command("cart buy", "", buy_cart),
    Command("sell", "ITEM [QUANTITY]", sell),
    Command("sell all", "[RARITY]", sell_all),
]
