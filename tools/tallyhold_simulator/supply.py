"""Each currency's supply, sources and sinks, from the ledger's running totals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tallyhold_client import AsyncClient
from tallyhold_simulator.figures import Currency
from tallyhold_simulator.market import Market
from tallyhold_simulator.money import Amount, Money
from tallyhold_simulator.supplies import SUPPLIES

_UNNAMED = "other reasons"
"""The ledger names only so many of an asset's reasons."""
_FEW_ITEMS = 1000


class _Totals(NamedTuple):
    supply: int
    entered: Counter[str]
    left: Counter[str]


class SupplyGauge:
    def __init__(self, operator: AsyncClient, market: Market) -> None:
        self._operator = operator
        self._market = market
        self._readings: dict[Money, list[_Totals]] = defaultdict(list)
        self._worth_before: Counter[str] = Counter()

    async def read(self) -> None:
        if not self._readings:
            self._worth_before = await self._worth_entered()
        for currency in self._market.game.currencies:
            self._readings[self._money(currency)].append(await self._totals(currency))

    def currencies(self) -> dict[str, Currency]:
        return {
            money.name: Currency(
                supply=[money.written(each.supply) for each in readings],
                entered=_flows([each.entered for each in readings], money),
                left=_flows([each.left for each in readings], money),
            )
            for money, readings in self._readings.items()
        }

    async def handed_out(
        self, trade_reasons: Iterable[str], leaving_out: Mapping[str, Counter[str]]
    ) -> dict[str, Amount]:
        """Items count too, or a gift of them would hide behind the sales that turn them into money."""
        worth = await self._worth_entered() - self._worth_before
        for asset, price in self._prices().items():
            worth -= Counter({reason: price * assets[asset] for reason, assets in leaving_out.items()})
        written = self._money(self._market.currency).written
        others = {*trade_reasons, SUPPLIES}
        return {why: written(units) for why, units in worth.most_common() if why not in others}

    def _money(self, currency: str) -> Money:
        return Money.of(currency, self._market.game.decimals)

    def _prices(self) -> dict[str, int]:
        """Of a long catalog, only the items that the bots meet."""
        market = self._market
        finds = {item.id for item in market.finds}
        met = finds | market.gifted | {offer.item for offer in market.offers}
        items = (
            item for item in market.catalog.values() if len(market.catalog) <= _FEW_ITEMS or item.id in met
        )
        valued = (item for item in items if item.id in finds or market.bid_for(item.id))
        return {market.currency: 1} | {item.id: market.worth(item) for item in valued}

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


def _flows(totals: Sequence[Counter[str]], money: Money) -> dict[str, list[Amount]]:
    """By reason, the largest first, what each period added."""
    reasons = [reason for reason, _ in (totals[-1] - totals[0]).most_common()]
    return {
        reason: [money.written(after[reason] - before[reason]) for before, after in pairwise(totals)]
        for reason in reasons
    }
