"""The day's sale (SHOP-6). The draw is an event, so a restart or a standby shows the same items."""

from tallyhold_contracts.shop import DailySaleDrawn, DailySaleRescheduled
from tallyhold_core.server_time import next_midnight
from tallyhold_core.service import Context, Decision, State
from tallyhold_shop.pricing import can_go_on_sale
from tallyhold_shop.rules import ShopRules
from tallyhold_shop.state import DAILY_SALE, SHOP, ShopEvent


def at_midnight(_state: State, _key: str, context: Context[ShopRules]) -> Decision:
    return Decision(events=[_draw(context)])


def under_new_rules(state: State, context: Context[ShopRules]) -> list[ShopEvent]:
    """A new world gets its first sale. Later rules leave the day's items alone."""
    ends_at = state[DAILY_SALE, SHOP].ends_at
    if ends_at is None or ends_at <= context.now:
        return [_draw(context)]
    midnight = next_midnight(context.now, context.rules.world.timezone)
    return [] if midnight == ends_at else [DailySaleRescheduled(ends_at=midnight)]


def _draw(context: Context[ShopRules]) -> DailySaleDrawn:
    rules = context.rules
    candidates = sorted(
        ware.item.id for ware in rules.wares.values() if can_go_on_sale(ware.item, rules.settings)
    )
    chance = context.draw(f"daily sale at {context.now.isoformat()}")
    return DailySaleDrawn(
        items=chance.sample(candidates, min(rules.settings.sale_items, len(candidates))),
        ends_at=next_midnight(context.now, rules.world.timezone),
    )
