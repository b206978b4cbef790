"""When the bots could first afford each tier of equipment."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import zip_longest

from tallyhold_core.rounding import divided_up
from tallyhold_simulator.crowd import Crowd
from tallyhold_simulator.figures import Tier
from tallyhold_simulator.market import Market
from tallyhold_simulator.money import Money

MOST_TIERS = 7


class TierGauge:
    """A bot can afford a tier from the day on which it first has its base price in its wallet."""

    def __init__(self, crowd: Crowd, money: Money) -> None:
        self._money = money
        self._crowd = crowd
        self._days: dict[str, list[int]] = {id: [] for id in crowd.kinds}
        """For each bot, the day of each tier so far."""

    def note_savings(self, day: int) -> None:
        prices = tier_prices(self._crowd.market)
        for bot in self._crowd.players:
            days = self._days[bot.id]
            days += [day for price in prices[len(days) :] if price <= bot.most_money]

    def tiers(self, readings: Sequence[int]) -> list[Tier]:
        tiers = []
        for rank, price in enumerate(tier_prices(self._crowd.market)):
            by_kind: dict[str, list[int | None]] = defaultdict(list)
            for id, days in self._days.items():
                by_kind[self._crowd.kinds[id]].append(days[rank] if rank < len(days) else None)
            every = [day for days in by_kind.values() for day in days]
            tiers.append(
                Tier(
                    number=rank + 1,
                    price=self._money.written(price),
                    afforded=[round(_share_by(day, every), 3) for day in readings],
                    median_day=_median(every),
                    median_day_by_kind={kind: _median(days) for kind, days in by_kind.items()},
                )
            )
        return tiers


def tier_prices(market: Market) -> list[int]:
    """The cheapest of each slot's cheapest piece, then of its next, and so on. They never fall.

    Of a long ladder, a few rungs at even steps stand for all.
    """
    by_slot: dict[str, set[int]] = defaultdict(set)
    for offer in market.offers:
        if (slot := market.catalog[offer.item].slot) and offer.currency == market.currency:
            by_slot[slot].add(offer.base_price)
    ladder = [min(filter(None, prices)) for prices in zip_longest(*map(sorted, by_slot.values()))]
    return ladder[:: max(1, divided_up(len(ladder), MOST_TIERS))]


def _share_by(last_day: int, days: Collection[int | None]) -> float:
    return sum(day is not None and day <= last_day for day in days) / len(days)


def _median(days: Collection[int | None]) -> int | None:
    reached, half = sorted(filter(None, days)), (len(days) + 1) // 2
    return reached[half - 1] if len(reached) >= half else None
