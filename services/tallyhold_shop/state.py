"""What the shop remembers, and how each event changes it."""

from datetime import datetime, timedelta
from typing import NamedTuple, assert_never

from tallyhold_contracts.shop import (
    CartSaved,
    CatalogChanged,
    DailySaleDrawn,
    DailySaleRescheduled,
    Line,
    QuotaUsed,
    Trade,
)
from tallyhold_core.service import Draft, Entity, Index
from tallyhold_shop.demand import Demand, after_purchase

ShopEvent = Trade | QuotaUsed | CartSaved | CatalogChanged | DailySaleDrawn | DailySaleRescheduled

SHOP = "shop"
"""The key of an entity that there is only one of."""


class Use(NamedTuple):
    """Units that count against a daily limit until a time."""

    until: datetime
    quantity: int


class DailySale(NamedTuple):
    items: tuple[str, ...] = ()
    ends_at: datetime | None = None


DEMAND: Entity[Demand] = Entity("demand", Demand, blank=Demand())
"""By item."""
QUOTA: Entity[tuple[Use, ...]] = Entity("quota", tuple[Use, ...], blank=())
"""By player and item."""
CART: Entity[tuple[Line, ...]] = Entity("cart", tuple[Line, ...], blank=())
"""By player."""
ENTERED: Entity[dict[str, datetime]] = Entity("entered", dict[str, datetime], blank={})
"""When each item entered the catalog."""
DAILY_SALE: Entity[DailySale] = Entity(
    "daily_sale", DailySale, blank=DailySale(), due=lambda sale: sale.ends_at
)

TRADES_BY_PLAYER: Index[int] = Index("trades_by_player", int)
TRADES_BY_ID: Index[int] = Index("trades_by_id", int)
"""Both give positions in the log, which is the only place where a trade is kept."""


def evolve(draft: Draft, event: ShopEvent) -> None:
    match event:
        case Trade():
            _record_trade(draft, event)
        case QuotaUsed():
            key, now = (event.player, event.item), draft.at
            use = Use(now + timedelta(hours=event.hours), event.quantity)
            draft[QUOTA, key] = (*(earlier for earlier in draft[QUOTA, key] if now < earlier.until), use)
        case CartSaved():
            draft[CART, event.player] = tuple(event.lines)
        case CatalogChanged():
            left = set(event.left)
            stayed = {item: since for item, since in draft[ENTERED, SHOP].items() if item not in left}
            draft[ENTERED, SHOP] = stayed | dict.fromkeys(event.entered, draft.at)
        case DailySaleDrawn():
            draft[DAILY_SALE, SHOP] = DailySale(tuple(event.items), event.ends_at)
        case DailySaleRescheduled():
            draft[DAILY_SALE, SHOP] = draft[DAILY_SALE, SHOP]._replace(ends_at=event.ends_at)
        case _:
            assert_never(event)


def _record_trade(draft: Draft, trade: Trade) -> None:
    draft.add(TRADES_BY_PLAYER, (trade.player, draft.position), draft.position)
    draft.add(TRADES_BY_ID, (trade.id,), draft.position)
    if trade.kind == "purchase":
        # Counted when it is paid: a late payment must not change a quarter hour that has been priced.
        paid_at = draft.at
        for line in trade.lines:
            draft[DEMAND, line.item] = after_purchase(draft[DEMAND, line.item], line.quantity, paid_at)
