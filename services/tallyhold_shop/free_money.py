"""Finds the prices at which buying from the shop and selling back to it would make money (SHOP-14)."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from tallyhold_core.rules import WorldRules
from tallyhold_shop import pricing
from tallyhold_shop.pricing import Ware
from tallyhold_shop.settings import SHOP_FILE, Settings


class _Route(NamedTuple):
    """Items to buy and sell in turn, and what one unit of the first currency then comes to in the last."""

    rate: Fraction
    items: tuple[str, ...]


def free_money(wares: Iterable[Ware], settings: Settings, world: WorldRules) -> Iterator[str]:
    """Only the discounts that these rules can give count (CAT-4)."""
    demand = pricing.lowest_demand(settings)
    best: dict[tuple[str, str], _Route] = {}
    for item, _, currency, base_price in wares:
        if not item.sell_price or item.sell_currency is None:
            continue
        on_sale = pricing.can_go_on_sale(item, settings)
        lowest = pricing.unit_price(base_price, demand, on_sale, settings)
        if currency != item.sell_currency:
            _offer(best, currency, item.sell_currency, _Route(Fraction(item.sell_price, lowest), (item.id,)))
        elif lowest < item.sell_price:
            discounts = " and ".join(["at the lowest demand"] * (demand < 1) + ["on sale"] * on_sale)
            bought, mend = world.shown(lowest, currency), "raise its price or lower its sell_price"
            if discounts:
                bought += f" ({discounts})"
                mend = f"raise its price, lower its sell_price, or make the discounts in {SHOP_FILE} smaller"
            sold = world.shown(item.sell_price, currency)
            yield f"{item.id} could be bought for {bought} and sold back for {sold}; {mend}"
    yield from _loops(best)


def _loops(best: dict[tuple[str, str], _Route]) -> Iterator[str]:
    """The first way round several currencies that gains, by Floyd and Warshall."""
    currencies = sorted({source for source, _ in best} & {target for _, target in best})
    for via, source, target in product(currencies, repeat=3):
        first, second = best.get((source, via)), best.get((via, target))
        if first and second:
            route = _Route(first.rate * second.rate, first.items + second.items)
            if source != target:
                _offer(best, source, target, route)
            elif route.rate > 1:
                yield (
                    f"buying and selling back {', then '.join(route.items)} would turn {source} into more "
                    f"{source}; raise one of their prices, or lower a sell_price"
                )
                return


def _offer(best: dict[tuple[str, str], _Route], source: str, target: str, route: _Route) -> None:
    if (source, target) not in best or route.rate > best[source, target].rate:
        best[source, target] = route
