"""What is the same for every player, and so is read once for a whole crowd."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from tallyhold_bots import selection
from tallyhold_bots.pay import PRICE_OVER_SELL_PRICE, Pay, fitted_pay
from tallyhold_client import AsyncClient
from tallyhold_contracts.items import Item, Rarity
from tallyhold_contracts.rewards import Reward
from tallyhold_contracts.shop import Offer
from tallyhold_contracts.world import World

DAY = timedelta(days=1)
WHOLE_PAGE = 500

_IDS_A_REQUEST = 100
_FIRST_PRICE_OVER_WORTH = 1.6
_RARITY_STEP = 5
_MOST_RARITY = 1000
_LEAST_WORTH_GUESSED = 20
"""Before the scale of pay."""


class Market:
    """A game under one version of its rules. `client` acts for any player."""

    def __init__(
        self, client: AsyncClient, game: World, catalog: Sequence[Item], rewards: Sequence[Reward]
    ) -> None:
        self.game = game
        self.currency = game.main_currency
        self.catalog = {item.id: item for item in catalog}
        self.rewards = rewards
        self.rewarded = {
            asset
            for each in rewards
            for assets in (each.amounts, *(row.assets for row in each.drops))
            for asset in assets
        }
        """The assets that a reward can give."""
        self.pay: Pay = fitted_pay(game, catalog, self.rewarded)
        self.wares = [item.id for item in selection.wares_among(catalog)] if self.has("shop") else []
        spoils = selection.spoils_among(catalog)
        self.spoils = {item.id for item in spoils}
        self.finds = selection.finds_among(spoils)
        self.offers: list[Offer] = []
        self.going_prices: dict[str, float] = {}
        """What one of each tradable find has lately fetched at auction."""
        self._client = client
        self._studied_at: datetime | None = None

    @classmethod
    async def read(cls, client: AsyncClient) -> "Market":
        game = await client.world.get()
        catalog = [item async for item in client.shop.catalog(limit=WHOLE_PAGE)]
        rewards = []
        if "rewards" in game.systems:
            rewards = [each async for each in client.rewards.list(limit=WHOLE_PAGE)]
        return cls(client, game, catalog, rewards)

    def has(self, system: str) -> bool:
        return system in self.game.systems

    async def look(self, now: datetime) -> None:
        """The shop's prices each time, and the auction house's once a day."""
        self.offers = await self.present_offers()
        if self.has("auction") and (self._studied_at is None or now - self._studied_at >= DAY):
            self.going_prices = {
                item.id: await self._going_price(item) for item in self.finds if item.tradable
            }
            self._studied_at = now

    async def present_offers(self) -> list[Offer]:
        offers = []
        for first in range(0, len(self.wares), _IDS_A_REQUEST):
            ids = self.wares[first : first + _IDS_A_REQUEST]
            offers += [each async for each in self._client.shop.offers(ids=ids, limit=WHOLE_PAGE)]
        return offers

    def shop_buys(self, item: Item) -> bool:
        return self.has("shop") and bool(item.sell_price)

    def shop_pays(self, item: Item) -> int | None:
        """If it pays in the main currency."""
        return item.sell_price if self.shop_buys(item) and item.sell_currency == self.currency else None

    def worth(self, item: Item) -> int:
        """In the main currency: its `sell_price`, or else a guess from its price or its rarity."""
        if item.sell_price and item.sell_currency == self.currency:
            return item.sell_price
        if item.price and item.currency == self.currency:
            return max(1, item.price // PRICE_OVER_SELL_PRICE)
        return max(1, round(_LEAST_WORTH_GUESSED * self.pay.scale * self._rareness(item.rarity)))

    def loot(self, weights: Mapping[Rarity, int]) -> dict[str, float]:
        """What can be found, each with its weight. A rarity's is shared among its items.

        Weights that name a rarity which the game lacks are for another game, and give way to its own order.
        """
        if weights and not any(item.rarity for item in self.finds):
            return {item.id: 1 / self.worth(item) for item in self.finds}
        fitted: Mapping[Rarity, float] = weights
        if not weights.keys() <= set(self.game.rarities):
            fitted = {rarity: 1 / self._rareness(rarity) for rarity in self.game.rarities}
        items_of = Counter(item.rarity for item in self.finds)
        return {
            item.id: weight / items_of[item.rarity]
            for item in self.finds
            if item.rarity and (weight := fitted.get(item.rarity))
        }

    def _rareness(self, rarity: Rarity | None) -> float:
        """How many times rarer than the lowest a bot supposes it to be."""
        rarities = self.game.rarities
        step: float = min(_RARITY_STEP, _MOST_RARITY ** (1 / max(1, len(rarities) - 1)))
        return step ** (rarities.index(rarity) if rarity in rarities else 0)

    async def _going_price(self, item: Item) -> float:
        median = (await self._client.auction.stats(item.id)).median_unit_price
        return median or _FIRST_PRICE_OVER_WORTH * self.worth(item)
