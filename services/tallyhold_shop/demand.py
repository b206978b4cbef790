"""How much of an item all players have bought, by quarter hour (SHOP-3 to SHOP-5).

Demand is always read as it stood when the present quarter hour began. It therefore holds until the
next one with no timer, and a restart finds the same figure.
"""

from bisect import bisect_left
from datetime import datetime, timedelta
from typing import NamedTuple

from tallyhold_core.times import from_micros
from tallyhold_shop.settings import MAX_DEMAND_HOURS

QUARTER_HOUR = timedelta(minutes=15)

_LONG_AGO = from_micros(0)
_QUARTERS_KEPT = timedelta(hours=MAX_DEMAND_HOURS) // QUARTER_HOUR + 1


class Mark(NamedTuple):
    """Where things stood at the start of a quarter hour in which the item was bought."""

    quarter: datetime
    units: int
    last_bought_at: datetime | None


class Demand(NamedTuple):
    """Running totals, so that the units of any period are one subtraction."""

    units: int = 0
    last_bought_at: datetime | None = None
    marks: tuple[Mark, ...] = ()


def quarter_of(time: datetime) -> datetime:
    return time - (time - _LONG_AGO) % QUARTER_HOUR


def after_purchase(demand: Demand, quantity: int, at: datetime) -> Demand:
    marks, quarter = demand.marks, quarter_of(at)
    if not marks or marks[-1].quarter < quarter:
        marks = (*marks, Mark(quarter, demand.units, demand.last_bought_at))[-_QUARTERS_KEPT:]
    return Demand(demand.units + quantity, at, marks)


def units_bought(demand: Demand, quarter: datetime, hours: int) -> int:
    """In the `hours` before `quarter`. A purchase at its very start counts from the next one."""
    return _as_of(demand, quarter).units - _as_of(demand, quarter - timedelta(hours=hours)).units


def is_idle(demand: Demand, entered_at: datetime, quarter: datetime, hours: int) -> bool:
    """Whether `hours` had passed by `quarter` since the item entered the catalog or was last bought."""
    waiting_since = max(entered_at, _as_of(demand, quarter).last_bought_at or entered_at)
    return quarter - waiting_since >= timedelta(hours=hours)


def _as_of(demand: Demand, quarter: datetime) -> Mark | Demand:
    later = bisect_left(demand.marks, (quarter,))
    return demand.marks[later] if later < len(demand.marks) else demand
