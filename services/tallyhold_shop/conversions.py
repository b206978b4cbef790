"""The shop's trades that have no limit, for the check for money loops (EXC-6)."""

from collections.abc import Iterator

from tallyhold_core.rules.files import CATALOG_FILE
from tallyhold_core.service import Conversion
from tallyhold_shop import pricing
from tallyhold_shop.rules import ShopRules


def conversions(rules: ShopRules) -> Iterator[Conversion]:
    settings, demand = rules.settings, pricing.lowest_demand(rules.settings)
    for item, _, currency, base_price in rules.wares.values():
        if item.daily_limit is None:
            lowest = pricing.unit_price(base_price, demand, pricing.can_go_on_sale(item, settings), settings)
            yield Conversion(
                CATALOG_FILE, f"buying {item.id} at its lowest", {currency: lowest}, {item.id: 1}
            )
    for item in rules.world.catalog.values():
        if item.sell_price and item.sell_currency:
            gives = {item.sell_currency: item.sell_price}
            yield Conversion(CATALOG_FILE, f"selling {item.id}", {item.id: 1}, gives)
