"""Reads the shop's rules, and refuses those under which trading with it would make money (SHOP-14)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tallyhold_core.rules import Aisle, Item, RuleFiles, WorldRules, read_toml, read_world, refuse
from tallyhold_core.rules.assets import COINS
from tallyhold_core.rules.catalog import CATALOG_FILE
from tallyhold_shop import pricing
from tallyhold_shop.settings import Settings

SHOP_FILE = "shop.toml"


class Ware(NamedTuple):
    """An item that the shop sells, with what the rules alone decide of its price."""

    item: Item
    aisle: Aisle
    currency: str
    base_price: Fraction


@dataclass(frozen=True)
class ShopRules:
    world: WorldRules
    settings: Settings
    wares: Mapping[str, Ware]
    """By id, in the order of the catalog. No item with a rarity has an aisle, so none is here (SHOP-1)."""


def load_rules(files: RuleFiles) -> ShopRules:
    world = read_world(files)
    settings = read_toml(files, SHOP_FILE, Settings)
    wares = {
        item.id: Ware(item, item.aisle, item.currency, pricing.base_price(item, settings))
        for item in world.catalog.values()
        if item.aisle and item.currency
    }
    refuse(CATALOG_FILE, _free_money(wares.values(), settings))
    return ShopRules(world, settings, wares)


def _free_money(wares: Iterable[Ware], settings: Settings) -> Iterator[str]:
    for item, _, currency, _ in wares:
        # The shop pays in coins and sells no other currency, so only a price in coins closes the loop.
        if currency != COINS or item.sell_price is None:
            continue
        if (lowest := pricing.lowest_price(item, settings)) < item.sell_price:
            when = (
                "at the lowest demand and on sale" if pricing.can_go_on_sale(item) else "at the lowest demand"
            )
            yield (
                f"{item.id} could be bought for {lowest} coins ({when}) and sold back for {item.sell_price}; "
                f"raise its price, lower its sell_price, or make the discounts in {SHOP_FILE} smaller"
            )
