"""Reads the shop's rules: what it sells, and at which base price."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from tallyhold_core.rules import Aisle, Item, RuleFiles, WorldRules, read_toml, read_world, refuse, unknown
from tallyhold_core.rules.files import CATALOG_FILE
from tallyhold_core.rules.shelf import Shelf
from tallyhold_shop import pricing
from tallyhold_shop.free_money import free_money
from tallyhold_shop.pricing import Ware
from tallyhold_shop.settings import SHOP_FILE, Settings


@dataclass(frozen=True)
class ShopRules:
    world: WorldRules
    settings: Settings
    wares: Mapping[str, Ware]
    """By id, in the order of the catalog."""
    shelves: Mapping[Aisle | None, Shelf]
    """The wares of each aisle, and under None all of them."""
    traded: Shelf
    """What the shop sells or buys."""
    wanted: Shelf
    """What it buys."""


def load_rules(files: RuleFiles) -> ShopRules:
    world = read_world(files)
    settings = read_toml(files, SHOP_FILE, Settings)
    by_aisle: dict[Aisle, list[Item]] = {aisle: [] for aisle in (*settings.aisles, *world.aisles)}
    refuse(SHOP_FILE, _unknown_aisles(settings, by_aisle))
    refuse(CATALOG_FILE, _wrong_currencies(settings, world))
    wares: dict[str, Ware] = {}
    for item in world.catalog.values():
        if item.aisle and item.currency and (price := pricing.base_price(item, settings)) is not None:
            wares[item.id] = Ware(item, item.aisle, item.currency, price)
            by_aisle[item.aisle].append(item)
    refuse(CATALOG_FILE, free_money(wares.values(), settings, world))

    offered = Shelf(ware.item for ware in wares.values())
    items_traded = [
        item for item in world.catalog.values() if item.id in wares or item.sell_price is not None
    ]
    traded = Shelf(items_traded) if len(items_traded) > len(wares) else offered
    items_wanted = [item for item in items_traded if item.sell_price is not None]
    wanted = Shelf(items_wanted) if len(items_wanted) < len(items_traded) else traded
    shelves: dict[Aisle | None, Shelf] = {None: offered}
    for aisle, items in by_aisle.items():
        shelves[aisle] = Shelf(items) if len(items) < len(wares) else offered
    return ShopRules(world, settings, wares, shelves, traded, wanted)


def _unknown_aisles(settings: Settings, aisles: Collection[Aisle]) -> Iterator[str]:
    for key in ("markup_percent", "aisle_currencies", "never_on_sale"):
        yield from unknown(key, getattr(settings, key), "an aisle of the catalog, nor in aisles", aisles)


def _wrong_currencies(settings: Settings, world: WorldRules) -> Iterator[str]:
    for item in world.catalog.values():
        if (currency := settings.aisle_currencies.get(item.aisle or "")) and currency != item.currency:
            cause = f"its currency must be {currency}, not {item.currency}"
            yield f"{item.id} is in the {item.aisle} aisle, so {cause}"
