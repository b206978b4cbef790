"""Each currency's supply, sources and sinks, from the ledger's running totals."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from tallyhold_bots.guilds import SUPPLIES
from tallyhold_bots.market import WHOLE_PAGE, Market
from tallyhold_client import AsyncClient
from tallyhold_core.rules.assets import COINS
from tallyhold_simulator.figures import Currency

_UNNAMED = "other reasons"
"""The ledger names only so many of an asset's reasons."""
_NOT_HANDED_OUT = ("shop_purchase", "shop_sale", SUPPLIES)


class _Totals(NamedTuple):
    supply: int
    entered: Counter[str]
    left: Counter[str]


class SupplyGauge:
    def __init__(self, operator: AsyncClient, market: Market) -> None:
        self._operator = operator
        self._market = market
        self._readings: dict[str, list[_Totals]] = defaultdict(list)
        self._worth_before: Counter[str] = Counter()

    async def read(self) -> None:
        if not self._readings:
            self._worth_before = await self._worth_entered()
        assets = (await self._operator.economy.assets(limit=WHOLE_PAGE).page()).items
        for each in takewhile(lambda each: each.currency, assets):
            self._readings[each.asset].append(await self._totals(each.asset))

    def currencies(self) -> dict[str, Currency]:
        return {
            asset: Currency(
                supply=[each.supply for each in readings],
                entered=_flows([each.entered for each in readings]),
                left=_flows([each.left for each in readings]),
            )
            for asset, readings in self._readings.items()
        }

    async def handed_out(self, leaving_out: Mapping[str, Counter[str]]) -> dict[str, int]:
        """Items count too, or a reward of them would hide behind `shop_sale`, where they turn into coins."""
        worth = await self._worth_entered() - self._worth_before
        for asset, price in self._prices().items():
            worth -= Counter({reason: price * assets[asset] for reason, assets in leaving_out.items()})
        return {reason: coins for reason, coins in worth.most_common() if reason not in _NOT_HANDED_OUT}

    def _prices(self) -> dict[str, int]:
        catalog = self._market.catalog.values()
        return {COINS: 1} | {item.id: item.sell_price for item in catalog if item.sell_price}

    async def _worth_entered(self) -> Counter[str]:
        worth: Counter[str] = Counter()
        for asset, price in self._prices().items():
            worth.update({why: price * units for why, units in (await self._totals(asset)).entered.items()})
        return worth

    async def _totals(self, asset: str) -> _Totals:
        flows = await self._operator.ledger.flows(asset, limit=1)
        entered = Counter({each.reason: each.entered for each in flows.by_reason})
        left = Counter({each.reason: each.left for each in flows.by_reason})
        entered[_UNNAMED] += flows.entered - entered.total()
        left[_UNNAMED] += flows.left - left.total()
        return _Totals(flows.supply, entered, left)


def _flows(totals: Sequence[Counter[str]]) -> dict[str, list[int]]:
    """By reason, the largest first, what each period added."""
    reasons = [reason for reason, _ in (totals[-1] - totals[0]).most_common()]
    return {
        reason: [after[reason] - before[reason] for before, after in pairwise(totals)] for reason in reasons
    }
