"""Fits what the bots are paid to a game's own prices."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from math import log10
from statistics import geometric_mean
from typing import NamedTuple

from tallyhold_contracts.items import Item
from tallyhold_contracts.world import World
from tallyhold_simulator.population import Kind

PRICE_OVER_SELL_PRICE = 3
"""What a bot supposes of an item that has only one of the two."""

_USUAL_PRICE = 3000
"""The typical price for which the quests of a `scaled` kind are written."""
_DAYS_TO_AFFORD_A_WARE = 10


class Pay(NamedTuple):
    """For the kinds that are `scaled`: a factor on their quests, and so much a day of other currencies."""

    scale: float
    allowances: Mapping[str, float]

    def quests_of(self, kind: Kind) -> dict[str, float]:
        return {quest: pay * (self.scale if kind.scaled else 1) for quest, pay in kind.quests.items()}


def fitted_pay(game: World, catalog: Collection[Item], unearned: Collection[str]) -> Pay:
    """The scale is a power of ten, so that a change of prices is not undone by a change of pay.

    Of the other currencies, those that are `unearned` get an allowance: asked for, and given by no rule.
    """
    main = game.main_currency
    asked = _typical((item.currency, _asked(item)) for item in catalog)
    paid = _typical((item.sell_currency, PRICE_OVER_SELL_PRICE * (item.sell_price or 0)) for item in catalog)
    typical = asked.get(main) or paid.get(main) or _USUAL_PRICE * 10 ** game.decimals.get(main, 0)
    others = [each for each in asked if each != main and each in unearned]
    return Pay(
        10 ** round(log10(typical / _USUAL_PRICE)),
        {currency: asked[currency] / _DAYS_TO_AFFORD_A_WARE for currency in others},
    )


def _asked(item: Item) -> int:
    return item.price or PRICE_OVER_SELL_PRICE * (item.sell_price or 0)


def _typical(prices: Iterable[tuple[str | None, int]]) -> dict[str, float]:
    by_currency: dict[str, list[int]] = defaultdict(list)
    for currency, price in prices:
        if currency and price:
            by_currency[currency].append(price)
    return {currency: geometric_mean(its) for currency, its in by_currency.items()}
