"""What the shop asked, and what was paid at auction."""

from collections import defaultdict
from itertools import pairwise
from statistics import fmean

from tallyhold_bots.market import Market
from tallyhold_client import AsyncClient
from tallyhold_contracts.shop import Offer
from tallyhold_simulator.figures import Traded, Ware
from tallyhold_simulator.money import Money


class ShopGauge:
    """It follows the wares that the bots look at."""

    def __init__(self, operator: AsyncClient, market: Market) -> None:
        self._market = market
        self._ledger = operator.ledger
        self._bought_before: dict[str, int] = {}
        self._noted: dict[str, list[int]] = defaultdict(list)
        self._prices: dict[str, list[float]] = defaultdict(list)

    async def begin(self) -> None:
        self._bought_before = {item: await self._bought(item) for item in self._market.wares}

    async def note_prices(self) -> None:
        for offer in await self._market.present_offers():
            self._noted[offer.item].append(offer.price)

    def end_period(self) -> None:
        for item, prices in self._noted.items():
            self._prices[item].append(round(fmean(prices), 1))
        self._noted.clear()

    async def wares(self) -> dict[str, Ware]:
        return {offer.item: await self._ware(offer) for offer in await self._market.present_offers()}

    async def _ware(self, offer: Offer) -> Ware:
        money = Money.of(offer.currency, self._market.game.decimals)
        return Ware(
            name=offer.name,
            aisle=offer.aisle,
            currency=offer.currency,
            base_price=money.written(offer.base_price),
            prices=[round(money.written(each), money.places + 1) for each in self._prices[offer.item]],
            bought=await self._bought(offer.item) - self._bought_before[offer.item],
        )

    async def _bought(self, item: str) -> int:
        flows = await self._ledger.flows(item, limit=1)
        return sum(each.entered for each in flows.by_reason if each.reason == "shop_purchase")


class AuctionGauge:
    """The bots trade for the main currency only."""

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
        market = self._market
        written = Money.of(market.currency, market.game.decimals).written
        return {
            id: Traded(
                name=(item := market.catalog[id]).name,
                rarity=item.rarity,
                sell_price=(paid := market.shop_pays(item)) and written(paid),
                worth=written(market.worth(item)),
                units=[after - before for (before, _), (after, _) in pairwise(totals)],
                volume=[written(after - before) for (_, before), (_, after) in pairwise(totals)],
            )
            for id, totals in self._totals.items()
            if totals[-1] != totals[0]
        }
