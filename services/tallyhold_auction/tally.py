"""Running totals of sales. A tally has a fixed size, however long the history (AUC-14)."""

from datetime import date, datetime
from typing import NamedTuple

from tallyhold_auction.pricing import Price
from tallyhold_contracts.auction import RecentPrice

LATEST_SALES = 200
DAYS = 30

Sales = tuple[tuple[datetime, Price], ...]
"""Oldest first."""


class Totals(NamedTuple):
    sales: int
    units: int
    volume: int
    lowest: Price
    highest: Price


class Tally(NamedTuple):
    ever: Totals | None = None
    days: tuple[tuple[date, Totals], ...] = ()
    """The last `DAYS` that had a sale, oldest first."""
    latest: Sales = ()
    """The last `LATEST_SALES`."""


def recent_prices(sales: Sales) -> list[RecentPrice]:
    return [
        RecentPrice(at=at, quantity=sold.quantity, total_price=sold.total, unit_price=sold.per_unit)
        for at, sold in sales
    ]


def after_sale(tally: Tally, price: Price, at: datetime, day: date) -> Tally:
    days = dict(tally.days)
    days[day] = _add(days.get(day), price)
    return Tally(
        ever=_add(tally.ever, price),
        days=tuple(sorted(days.items())[-DAYS:]),
        latest=(*tally.latest, (at, price))[-LATEST_SALES:],
    )


def _add(totals: Totals | None, price: Price) -> Totals:
    sales, units, volume, lowest, highest = totals or Totals(0, 0, 0, price, price)
    return Totals(
        sales + 1,
        units + price.quantity,
        volume + price.total,
        min(lowest, price, key=Price.unit_order),
        max(highest, price, key=Price.unit_order),
    )
