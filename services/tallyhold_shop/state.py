"""What the shop remembers, and how each event changes it."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple, assert_never
from zlib import crc32

from tallyhold_contracts.shop import (
    CartSaved,
    CatalogChanged,
    DailySaleDrawn,
    DailySaleRescheduled,
    Line,
    QuotaUsed,
    Refund,
    Trade,
)
from tallyhold_core.service import Draft, Entity, Index
from tallyhold_shop.demand import Demand, after_purchase

ShopEvent = Trade | Refund | QuotaUsed | CartSaved | CatalogChanged | DailySaleDrawn | DailySaleRescheduled

SHOP = "shop"
"""The key of an entity that there is only one of."""


class Use(NamedTuple):
    """Units that count against a daily limit until a time."""

    until: datetime
    quantity: int
    bought_at: datetime


class DailySale(NamedTuple):
    items: tuple[str, ...] = ()
    ends_at: datetime | None = None


class Traded(NamedTuple):
    """What players have bought of an item and spent on it, and what they have sold and earned."""

    bought: int
    spent: int
    sold: int
    earned: int


TRADED: Entity[Traded] = Entity("traded", Traded, blank=Traded(0, 0, 0, 0))
"""By item."""
UNITS_TRADED: Entity[int] = Entity("units_traded", int, blank=0)
"""Of all items together, by the kind of trade."""
REFUNDED: Entity[datetime | None] = Entity("refunded", datetime | None, blank=None)
"""By trade."""
DEMAND: Entity[Demand] = Entity("demand", Demand, blank=Demand())
"""By item."""
QUOTA: Entity[tuple[Use, ...]] = Entity("quota", tuple[Use, ...], blank=())
"""By player and item."""
CART: Entity[tuple[Line, ...]] = Entity("cart", tuple[Line, ...], blank=())
"""By player."""
ENTERED: Entity[dict[str, datetime]] = Entity("entered", dict[str, datetime], blank={})
"""By bucket: when each item entered the catalog. One row for a long catalog would slow every look-up."""
BUCKETS = [(number,) for number in range(256)]
DAILY_SALE: Entity[DailySale] = Entity(
    "daily_sale", DailySale, blank=DailySale(), due=lambda sale: sale.ends_at
)

ENTITIES = (DEMAND, QUOTA, CART, ENTERED, DAILY_SALE, TRADED, UNITS_TRADED, REFUNDED)

TRADES_BY_PLAYER: Index[int] = Index("trades_by_player", int)
TRADES_BY_ID: Index[int] = Index("trades_by_id", int)
"""Both give positions in the log, which is the only place where a trade is kept."""


def evolve(draft: Draft, event: ShopEvent) -> None:
    match event:
        case Trade():
            _record_trade(draft, event)
        case Refund(trade=trade):
            if draft[REFUNDED, trade.id]:
                raise ValueError(f"trade {trade.id} is refunded twice")
            draft[REFUNDED, trade.id] = trade.refunded_at
            _count(draft, trade, -1)
        case QuotaUsed():
            key, now = (event.player, event.item), draft.at
            use = Use(now + timedelta(hours=event.hours), event.quantity, now)
            draft[QUOTA, key] = (*(earlier for earlier in draft[QUOTA, key] if now < earlier.until), use)
        case CartSaved():
            draft[CART, event.player] = tuple(event.lines)
        case CatalogChanged():
            _change_catalog(draft, event)
        case DailySaleDrawn():
            draft[DAILY_SALE, SHOP] = DailySale(tuple(event.items), event.ends_at)
        case DailySaleRescheduled():
            draft[DAILY_SALE, SHOP] = draft[DAILY_SALE, SHOP]._replace(ends_at=event.ends_at)
        case _:
            assert_never(event)


def bucket_of(item: str) -> tuple[int]:
    return BUCKETS[crc32(item.encode()) % len(BUCKETS)]


def _change_catalog(draft: Draft, event: CatalogChanged) -> None:
    changes: dict[tuple[int], dict[str, datetime | None]] = defaultdict(dict)
    for items, since in ((event.left, None), (event.entered, draft.at)):
        for item in items:
            changes[bucket_of(item)][item] = since
    for (bucket, changed), before in zip(changes.items(), draft.each(ENTERED, changes), strict=True):
        draft[ENTERED, bucket] = {item: since for item, since in (before | changed).items() if since}


def _record_trade(draft: Draft, trade: Trade) -> None:
    draft.add(TRADES_BY_PLAYER, (trade.player, draft.position), draft.position)
    draft.add(TRADES_BY_ID, (trade.id,), draft.position)
    _count(draft, trade, 1)
    if trade.kind == "purchase":
        # Counted when it is paid: a late payment must not change a quarter hour that has been priced.
        paid_at = draft.at
        for line in trade.lines:
            draft[DEMAND, line.item] = after_purchase(draft[DEMAND, line.item], line.quantity, paid_at)


def _count(draft: Draft, trade: Trade, sign: int) -> None:
    draft[UNITS_TRADED, trade.kind] += sign * sum(line.quantity for line in trade.lines)
    for line, old in zip(trade.lines, draft.each(TRADED, [line.item for line in trade.lines]), strict=True):
        units, amount = sign * line.quantity, sign * line.quantity * line.unit_price
        if trade.kind == "purchase":
            draft[TRADED, line.item] = Traded(old.bought + units, old.spent + amount, old.sold, old.earned)
        else:
            draft[TRADED, line.item] = Traded(old.bought, old.spent, old.sold + units, old.earned + amount)
