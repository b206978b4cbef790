"""What the shop asked, and what was paid at auction."""

from collections import defaultdict
from itertools import pairwise
from statistics import fmean

from tallyhold_bots.market import WHOLE_PAGE, Market
from tallyhold_client import AsyncClient
from tallyhold_contracts.shop import MarketLine
from tallyhold_simulator.figures import Traded, Ware


class ShopGauge:
    def __init__(self, operator: AsyncClient) -> None:
        self._shop = operator.shop
        self._bought_before: dict[str, int] = {}
        self._noted: dict[str, list[int]] = defaultdict(list)
        self._prices: dict[str, list[float]] = defaultdict(list)

    async def begin(self) -> None:
        self._bought_before = {line.item: line.bought for line in await self._lines()}

    async def note_prices(self) -> None:
        async for offer in self._shop.offers(limit=WHOLE_PAGE):
            self._noted[offer.item].append(offer.price)

    def end_period(self) -> None:
        for item, prices in self._noted.items():
            self._prices[item].append(round(fmean(prices), 1))
        self._noted.clear()

    async def wares(self) -> dict[str, Ware]:
        return {
            line.item: Ware(
                name=line.name,
                aisle=line.offer.aisle,
                currency=line.offer.currency,
                base_price=line.offer.base_price,
                prices=self._prices[line.item],
                bought=line.bought - self._bought_before[line.item],
            )
            for line in await self._lines()
            if line.offer
        }

    async def _lines(self) -> list[MarketLine]:
        return [line async for line in self._shop.market(limit=WHOLE_PAGE)]


class AuctionGauge:
    """The bots trade for coins only."""

    def __init__(self, operator: AsyncClient, market: Market) -> None:
        self._auction = operator.auction
        self._market = market
        self._totals: dict[str, list[tuple[int, int]]] = defaultdict(list)

    async def read(self) -> None:
        for item in self._market.going_prices:
            stats = await self._auction.stats(item)
            self._totals[item].append((stats.units, stats.volume))

    def traded(self) -> dict[str, Traded]:
        """Those of which any were sold."""
        return {
            id: Traded(
                name=(item := self._market.catalog[id]).name,
                rarity=item.rarity,
                sell_price=item.sell_price,
                units=[after - before for (before, _), (after, _) in pairwise(totals)],
                volume=[after - before for (_, before), (_, after) in pairwise(totals)],
            )
            for id, totals in self._totals.items()
            if totals[-1] != totals[0]
        }
