"""The shop's gauge: what it asked for the wares that the bots look at, and how many they bought."""

from collections import defaultdict
from datetime import datetime
from statistics import fmean

from tallyhold_client import AsyncClient
from tallyhold_contracts.shop import Offer
from tallyhold_shop.bots import report
from tallyhold_shop.bots.figures import ShopFigures, Ware
from tallyhold_shop.bots.wares import is_for_sale, offers_of, wares_among
from tallyhold_simulator.systems import Gauge, Run, Scene


class ShopGauge(Gauge):
    order = -1
    findings = staticmethod(report.findings)
    sections = staticmethod(report.sections)

    def __init__(self, scene: Scene, operator: AsyncClient) -> None:
        super().__init__(scene, operator)
        self._wares = wares_among(self.market.catalog.values())
        self._bought_before: dict[str, int] = {}
        self._noted: dict[str, list[int]] = defaultdict(list)
        self._prices: dict[str, list[float]] = defaultdict(list)

    async def note(self, now: datetime) -> None:
        for offer in await offers_of(self.scene.onlooker, self._wares):
            self._noted[offer.item].append(offer.price)

    async def read(self, now: datetime) -> None:
        if not self._bought_before:
            self._bought_before = {item.id: await self._bought(item.id) for item in self._wares}
        for item, prices in self._noted.items():
            self._prices[item].append(round(fmean(prices), 1))
        self._noted.clear()

    async def figures(self, run: Run) -> ShopFigures:
        offers = await offers_of(self.scene.onlooker, self._wares)
        return ShopFigures(
            shop={offer.item: await self._ware(offer, run) for offer in offers},
            wares_left_out=sum(map(is_for_sale, self.market.catalog.values())) - len(self._wares),
        )

    async def _ware(self, offer: Offer, run: Run) -> Ware:
        money = run.money(offer.currency)
        return Ware(
            name=offer.name,
            aisle=offer.aisle,
            currency=offer.currency,
            base_price=money.written(offer.base_price),
            prices=[round(money.written(each), money.places + 1) for each in self._prices[offer.item]],
            bought=await self._bought(offer.item) - self._bought_before[offer.item],
        )

    async def _bought(self, item: str) -> int:
        flows = await self.operator.ledger.flows(item, limit=1)
        return sum(each.entered for each in flows.by_reason if each.reason == "shop_purchase")
