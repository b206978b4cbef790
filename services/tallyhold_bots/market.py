"""What is the same for every player, and so is read once for a whole crowd."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta

from tallyhold_client import AsyncClient
from tallyhold_contracts.items import Item, Rarity
from tallyhold_contracts.rewards import Reward
from tallyhold_contracts.shop import Offer

DAY = timedelta(days=1)
WHOLE_PAGE = 500

_FIRST_PRICE_OVER_SELL_PRICE = 1.6


class Market:
    """`client` acts for any player."""

    def __init__(self, client: AsyncClient, loot_weights: Mapping[Rarity, int]) -> None:
        self.catalog: dict[str, Item] = {}
        self.offers: list[Offer] = []
        self.rewards: list[Reward] = []
        self.loot: dict[str, float] = {}
        """What can be found, each item with its weight."""
        self.going_prices: dict[str, float] = {}
        """The coins that one of each tradable find has lately fetched at auction."""
        self._client = client
        self._loot_weights = loot_weights
        self._studied_at: datetime | None = None

    async def look(self, now: datetime) -> None:
        """The shop's prices each time, and the rest once a day."""
        self.offers = [each async for each in self._client.shop.offers(limit=WHOLE_PAGE)]
        if self._studied_at is None or now - self._studied_at >= DAY:
            await self._study()
            self._studied_at = now

    async def _study(self) -> None:
        self.catalog = {item.id: item async for item in self._client.shop.catalog(limit=WHOLE_PAGE)}
        self.rewards = [each async for each in self._client.rewards.list(limit=WHOLE_PAGE)]
        finds = [item for item in self.catalog.values() if is_find(item)]
        # A rarity's weight is shared among its items.
        items_of = Counter(item.rarity for item in finds)
        self.loot = {
            item.id: weight / items_of[item.rarity]
            for item in finds
            if item.rarity and (weight := self._loot_weights.get(item.rarity))
        }
        self.going_prices = {item.id: await self._going_price(item) for item in finds if item.tradable}

    async def _going_price(self, item: Item) -> float:
        median = (await self._client.auction.stats(item.id)).median_unit_price
        return median or _FIRST_PRICE_OVER_SELL_PRICE * (item.sell_price or 0)


def is_find(item: Item) -> bool:
    """Whether it is of the kind that players find, trade and sell."""
    return bool(item.rarity and item.sell_price)
