"""The rules that every service shares: server time, and the assets that exist."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import Annotated, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, field_validator, model_validator

from tallyhold_contracts.items import Item
from tallyhold_core.rules.assets import ASSET_ID, ASSET_ID_FORM, COINS
from tallyhold_core.rules.catalog import CATALOG_FILE, display_name, read_catalog
from tallyhold_core.rules.files import RuleFiles, default_files
from tallyhold_core.rules.sections import Identifier, Section
from tallyhold_core.rules.toml import read_toml

WORLD_FILE = "world.toml"
GOODS_PER_ERA = 6

_PACKAGE = "tallyhold_core.rules"


@dataclass(frozen=True)
class WorldRules:
    timezone: ZoneInfo
    currencies: tuple[str, ...]
    eras: tuple[str, ...]
    goods: Mapping[str, str]
    catalog: Mapping[str, Item]
    assets: frozenset[str]


def goods_of(era: str) -> list[str]:
    """The ids of an era's guild goods."""
    return [f"{era}_good_{number}" for number in range(1, GOODS_PER_ERA + 1)]


def _each_once(names: tuple[str, ...]) -> tuple[str, ...]:
    if not names:
        raise ValueError("must not be empty")
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise ValueError(f"lists {name} more than once")
    return names


_Identifiers = Annotated[tuple[Identifier, ...], AfterValidator(_each_once)]


class _WorldFile(Section):
    timezone: str
    currencies: _Identifiers
    eras: _Identifiers
    goods: dict[str, tuple[Annotated[str, AfterValidator(display_name)], ...]]

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        # "localtime" is each machine's own zone, so replicas could disagree about midnight.
        zones = {zone.lower(): zone for zone in available_timezones() - {"localtime"}}
        zone = zones.get(name.strip().replace(" ", "_").lower())
        if zone is None:
            raise ValueError('is not a time zone; use an IANA name, such as "UTC" or "Europe/Paris"')
        return zone

    @field_validator("currencies")
    @classmethod
    def _has_coins(cls, currencies: tuple[str, ...]) -> tuple[str, ...]:
        if COINS not in currencies:
            raise ValueError(f"must include {COINS}, in which the shop pays")
        return currencies

    @model_validator(mode="after")
    def _goods_fit_eras(self) -> Self:
        for era in self.eras:
            if len(self.goods.get(era, ())) != GOODS_PER_ERA:
                raise ValueError(f"goods.{era}: must list the names of the era's {GOODS_PER_ERA} goods")
            if not all(map(ASSET_ID.match, goods_of(era))):
                raise ValueError(f"eras: {era} is too long, as the ids of its goods must be {ASSET_ID_FORM}")
        if clashes := sorted(self.goods_by_id().keys() & self.currencies):
            raise ValueError(f"currencies: {clashes[0]} is already the id of a guild good")
        return self

    def goods_by_id(self) -> dict[str, str]:
        return {
            good: name for era in self.eras for good, name in zip(goods_of(era), self.goods[era], strict=True)
        }


def read_world(files: RuleFiles) -> WorldRules:
    """From `world.toml` and `catalog.csv`; a missing one takes its default."""
    files = {**default_files(_PACKAGE), **files}
    return _read_world(files[WORLD_FILE], files[CATALOG_FILE])


@lru_cache(maxsize=16)
def _read_world(world_text: str, catalog_text: str) -> WorldRules:
    world = read_toml({WORLD_FILE: world_text}, WORLD_FILE, _WorldFile, _PACKAGE)
    goods = world.goods_by_id()
    catalog = read_catalog(catalog_text, world.currencies, goods)
    # Read-only views, because every service in the process is handed this same object.
    return WorldRules(
        timezone=ZoneInfo(world.timezone),
        currencies=world.currencies,
        eras=world.eras,
        goods=MappingProxyType(goods),
        catalog=MappingProxyType(catalog),
        assets=frozenset((*world.currencies, *goods, *catalog)),
    )
