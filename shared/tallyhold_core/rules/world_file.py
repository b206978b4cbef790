"""The fields of `world.toml`, and their checks. The default file says what each is for."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field, field_validator

from tallyhold_contracts.eras import ERA_ASSET, EraKeys
from tallyhold_contracts.items import Rarity
from tallyhold_core.rules.catalog import display_name
from tallyhold_core.rules.catalog_table import CatalogTable
from tallyhold_core.rules.checks import refuse, unknown
from tallyhold_core.rules.files import WORDS_PACKAGE, RuleFiles, default_files
from tallyhold_core.rules.layers import BASE
from tallyhold_core.rules.refills import Refill
from tallyhold_core.rules.sections import Asset, Identifier, Section
from tallyhold_core.rules.toml import read_toml, table_of

WORLD_FILE = "world.toml"
MAX_DECIMALS = 9


def _each_once(names: tuple[str, ...]) -> tuple[str, ...]:
    for folded, times in Counter(map(str.casefold, names)).most_common(1):
        if times > 1:
            spellings = dict.fromkeys(name for name in names if name.casefold() == folded)
            twins = f"lists {' and '.join(spellings)}, which differ only in case; keep one"
            raise ValueError(twins if len(spellings) > 1 else f"lists {next(iter(spellings))} more than once")
    return names


def _not_empty(names: tuple[str, ...]) -> tuple[str, ...]:
    if not names:
        raise ValueError("must not be empty")
    return names


_ONCE, _SOME = AfterValidator(_each_once), AfterValidator(_not_empty)
_Eras = Annotated[tuple[Identifier, ...], _SOME, _ONCE]
_Title = Annotated[str, AfterValidator(display_name)]


class WorldFile(Section, EraKeys[_Eras, _Title]):
    timezone: str
    systems: Annotated[tuple[str, ...], _ONCE] | None = None
    currencies: Annotated[tuple[Asset, ...], _SOME, _ONCE]
    main_currency: Asset | None = None
    decimals: dict[Asset, Annotated[int, Field(ge=0, le=MAX_DECIMALS)]]
    rarities: Annotated[tuple[Rarity, ...], _ONCE]
    leaderboards: tuple[Asset, ...]
    only_with: dict[Asset, str]
    refills: dict[Asset, Refill] = Field(default_factory=dict)
    catalog: CatalogTable | None = None

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        zone = _zones().get(name.strip().replace(" ", "_").lower())
        if zone is None:
            raise ValueError('is not a time zone; use an IANA name, such as "UTC" or "Europe/Paris"')
        return zone

    @field_validator("catalog", mode="before")
    @classmethod
    def _has_no_key_of_the_world(cls, table: object) -> object:
        """A line that is added at the end of the file falls into this table."""
        for key in table if isinstance(table, dict) else ():
            if key in cls.model_fields:
                raise ValueError(f"{key} is not a key of [catalog]; move it above that line")
        return table

    @property
    def main(self) -> str:
        """WLD-3."""
        usual = default_currency()
        return self.main_currency or (usual if usual in self.currencies else self.currencies[0])

    @property
    def currencies_in_use(self) -> tuple[str, ...]:
        """The main currency is one, whatever is off."""
        return tuple(each for each in self.currencies if each == self.main or self.is_in_use(each))

    def is_in_use(self, name: str) -> bool:
        """WLD-2: a system that is off has no assets."""
        return name not in self.only_with or self.only_with[name] in (self.systems or ())


def read_world_file(files: RuleFiles) -> WorldFile:
    return _read(files.get(WORLD_FILE, ""), files.get(BASE + WORLD_FILE, ""))


@cache
def default_currency() -> str:
    """That of a game that lists none. Defaults use it for the main currency, whatever that is (WLD-3)."""
    return str(table_of({}, WORLD_FILE, default_files(WORDS_PACKAGE))["currencies"][0])


@lru_cache(maxsize=8)
def _read(text: str, base: str) -> WorldFile:
    """Remembered, since checking and publishing one version of the rules read it many times."""
    world = read_toml({WORLD_FILE: text, BASE + WORLD_FILE: base}, WORLD_FILE, WorldFile, WORDS_PACKAGE)
    refuse(WORLD_FILE, _problems(world))
    return world


def refuse_unknown_leaderboards(names: Iterable[str], world: WorldFile, assets: Collection[str]) -> None:
    strangers = [name for name in names if name not in assets]
    refuse(WORLD_FILE, unknown("leaderboards", strangers, "a currency or an item", world.currencies))


def _problems(world: WorldFile) -> Iterator[str]:
    yield from unknown("main_currency", [world.main_currency], "in currencies", world.currencies)
    yield from unknown("decimals", world.decimals, "in currencies", world.currencies)
    yield from unknown("refills", world.refills, "in currencies", world.currencies)
    yield from world.era_problems(world.is_in_use)
    of_eras = world.era_assets(world.is_in_use)
    for currency in world.currencies:
        if currency.lower() in of_eras:
            yield f"currencies: {currency} is already the id of a {ERA_ASSET}"


@cache
def _zones() -> dict[str, str]:
    # "localtime" is each machine's own zone, so replicas could disagree about midnight.
    return {zone.lower(): zone for zone in available_timezones() - {"localtime"}}
