"""The auction house's gauge: what was sold in each period, and for how much."""

from collections import defaultdict
from datetime import datetime
from itertools import pairwise

from tallyhold_auction.bots import report
from tallyhold_auction.bots.figures import AuctionFigures, Traded
from tallyhold_client import AsyncClient
from tallyhold_simulator.systems import Gauge, Run, Scene


class AuctionGauge(Gauge):
    findings = staticmethod(report.findings)
    differences = staticmethod(report.differences)
    sections = staticmethod(report.sections)

    def __init__(self, scene: Scene, operator: AsyncClient) -> None:
        super().__init__(scene, operator)
        self._totals: dict[str, list[tuple[int, int]]] = defaultdict(list)

    async def read(self, now: datetime) -> None:
        for item in self.market.finds:
            if item.tradable:
                stats = await self.operator.auction.stats(item.id)
                self._totals[item.id].append((stats.units, stats.volume))

    async def figures(self, run: Run) -> AuctionFigures:
        market, written = self.market, run.main.written
        traded = {
            id: Traded(
                name=(item := market.catalog[id]).name,
                rarity=item.rarity,
                sell_price=(paid := market.bid_for(id)) and written(paid),
                worth=written(market.worth(item)),
                units=[after - before for (before, _), (after, _) in pairwise(totals)],
                volume=[written(after - before) for (_, before), (_, after) in pairwise(totals)],
            )
            for id, totals in self._totals.items()
            if totals[-1] != totals[0]
        }
        return AuctionFigures(traded)
