"""The wares that the bots look at, and what the shop asks for them."""

from collections.abc import Iterable, Sequence

from tallyhold_client import AsyncClient
from tallyhold_contracts.items import Item
from tallyhold_contracts.shop import Offer
from tallyhold_simulator.market import WHOLE_PAGE
from tallyhold_simulator.selection import some_of_each

MOST_WARES = 300

_IDS_A_REQUEST = 100


def is_for_sale(item: Item) -> bool:
    """As far as the catalog tells: the shop's rules may make a price from a `sell_price`."""
    return bool(item.aisle and (item.price or item.sell_price))


def wares_among(items: Iterable[Item]) -> list[Item]:
    """What they look at in the shop. Each effect and pair of currencies is there, for the hunter's sake."""
    return some_of_each(
        list(filter(is_for_sale, items)),
        lambda item: (item.aisle, item.slot, item.effect, item.currency, item.sell_currency),
        MOST_WARES,
    )


async def offers_of(client: AsyncClient, wares: Sequence[Item]) -> list[Offer]:
    offers = []
    for first in range(0, len(wares), _IDS_A_REQUEST):
        ids = [item.id for item in wares[first : first + _IDS_A_REQUEST]]
        offers += [each async for each in client.shop.offers(ids=ids, limit=WHOLE_PAGE)]
    return offers
