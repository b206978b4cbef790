"""The rules that every service shares: server time, the systems that are on, and the assets that exist."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from types import MappingProxyType
from zoneinfo import ZoneInfo

from tallyhold_contracts.eras import Eras
from tallyhold_contracts.items import Item
from tallyhold_contracts.refusals import Invalid
from tallyhold_core.rules.assets import in_decimals
from tallyhold_core.rules.catalog import Vocabulary, as_aisle, read_catalog
from tallyhold_core.rules.errors import RulesError
from tallyhold_core.rules.files import CATALOG_FILE, RuleFiles
from tallyhold_core.rules.layers import BASE
from tallyhold_core.rules.refills import Refill
from tallyhold_core.rules.toml import table_of
from tallyhold_core.rules.upgrade import is_of_0_1
from tallyhold_core.rules.world_file import (
    WORLD_FILE,
    default_currency,
    read_world_file,
    refuse_unknown_leaderboards,
)

_AISLE_CURRENCIES = "aisle_currencies"


@dataclass(frozen=True)
class WorldRules(Eras):
    timezone: ZoneInfo
    systems: tuple[str, ...]
    currencies: tuple[str, ...]
    main_currency: str
    decimals: Mapping[str, int]
    """Of the currencies that have any."""
    rarities: tuple[str, ...]
    aisles: tuple[str, ...]
    slots: tuple[str, ...]
    leaderboards: tuple[str, ...]
    catalog: Mapping[str, Item]
    skipped_columns: tuple[str, ...]
    """Those of the catalog's sheet that are not read."""
    assets: frozenset[str]
    refills: Mapping[str, Refill] = field(default_factory=dict)
    """By currency."""
    instanced: frozenset[str] = frozenset()
    """The items that are owned copy by copy."""

    def rarity(self, name: str) -> str:
        """The one that a request names, in any case."""
        for rarity in self.rarities:
            if rarity.casefold() == name.casefold():
                return rarity
        raise Invalid(
            f"rarity: choose from {', '.join(self.rarities)}.", field="rarity", rarities=self.rarities
        )

    def written(self, amount: int, asset: str) -> str:
        """An amount as a player reads it, with its currency's decimals (WLD-6)."""
        return in_decimals(amount, self.decimals.get(asset, 0))

    def figure(self, amount: int, asset: str) -> str:
        """An amount for whoever writes the rules: `1,250`, or in both forms `12.50 (1250)` (WLD-6)."""
        return self.written(amount, asset) + (f" ({amount})" if asset in self.decimals else "")

    def shown(self, amount: int, asset: str) -> str:
        return f"{self.figure(amount, asset)} {asset}"


def read_world(files: RuleFiles) -> WorldRules:
    """From `world.toml` and `catalog.csv`. With no catalog, there are no items."""
    texts = tuple(files.get(name, "") for name in (WORLD_FILE, BASE + WORLD_FILE))
    return _read_world(*texts, files.get(CATALOG_FILE), _aisle_currencies(files), is_of_0_1(files))


def _aisle_currencies(files: RuleFiles) -> tuple[tuple[str, str], ...]:
    """They fill cells of the catalog, from the file of whichever system sells by aisle, installed or not.

    That system reports whatever is wrong with its file.
    """
    names = {
        name.removeprefix(BASE)
        for name, text in files.items()
        if name.endswith(".toml") and _AISLE_CURRENCIES in text
    }
    for name in sorted(names):
        with contextlib.suppress(RulesError):
            if isinstance(table := table_of(files, name, {}).get(_AISLE_CURRENCIES), dict):
                return tuple(
                    (as_aisle(aisle), each) for aisle, each in table.items() if isinstance(each, str)
                )
    return ()


@lru_cache(maxsize=3)
def _read_world(
    text: str,
    base: str,
    catalog_text: str | None,
    aisle_currencies: tuple[tuple[str, str], ...],
    is_of_0_1: bool,
) -> WorldRules:
    world = read_world_file({WORLD_FILE: text, BASE + WORLD_FILE: base})
    currencies, of_eras, main = world.currencies_in_use, world.era_assets(world.is_in_use), world.main
    decimals = {currency: places for currency, places in world.decimals.items() if places}
    words = Vocabulary(currencies, main, decimals, of_eras, world.rarities, dict(aisle_currencies), is_of_0_1)
    catalog, skipped = ({}, ()) if catalog_text is None else read_catalog(catalog_text, words, world.catalog)
    assets = frozenset((*currencies, *of_eras, *catalog))
    leaderboards = [
        main if each == default_currency() and each not in assets else each for each in world.leaderboards
    ]
    refuse_unknown_leaderboards(leaderboards, world, assets)
    # Read-only views, because every service in the process is handed this same object.
    return WorldRules(
        world.eras,
        MappingProxyType(of_eras),
        timezone=ZoneInfo(world.timezone),
        systems=world.systems or (),
        currencies=currencies,
        main_currency=main,
        decimals=MappingProxyType(decimals),
        refills=MappingProxyType({each: world.refills[each] for each in currencies if each in world.refills}),
        rarities=world.rarities,
        aisles=tuple(dict.fromkeys(item.aisle for item in catalog.values() if item.aisle)),
        slots=tuple(dict.fromkeys(item.slot for item in catalog.values() if item.slot)),
        leaderboards=tuple(dict.fromkeys(each for each in leaderboards if each in assets)),
        catalog=MappingProxyType(catalog),
        skipped_columns=skipped,
        assets=assets,
        instanced=frozenset(item.id for item in catalog.values() if item.instanced),
    )
