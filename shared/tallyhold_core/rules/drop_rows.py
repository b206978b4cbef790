"""A drop table as a rule file gives it, and its check against the world's assets (REW-1)."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from tallyhold_contracts.items import Rarity
from tallyhold_core.drops import Drop, DropTable, PityRule
from tallyhold_core.rules.checks import unknown
from tallyhold_core.rules.sections import Asset, Section
from tallyhold_core.rules.world import WorldRules

Quantity = Annotated[int, Field(ge=1, le=10**12)]


class DropRow(Section):
    weight: Annotated[int, Field(ge=0, le=10**12)]
    asset: Asset | None = None
    rarity: Rarity | None = None
    amount: Quantity = 1
    with_unique: bool = False

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if (self.asset is None) == (self.rarity is None):
            raise ValueError("must have either an asset or a rarity")
        if self.with_unique and (self.asset or self.amount > 1):
            raise ValueError("has with_unique, which is for a row with a rarity and an amount of 1")
        return self


class PityCount(Section):
    rarity: Rarity
    draws: Annotated[int, Field(ge=1, le=100_000)]


class Drawing(Section):
    """The keys of whatever draws from a table."""

    drops: Annotated[tuple[DropRow, ...], Field(max_length=1000)] | None = None
    draws: Annotated[int, Field(ge=1, le=100)] = 1
    pity: PityCount | None = None

    @model_validator(mode="after")
    def _has_a_table(self) -> Self:
        if self.drops is None and self.model_fields_set & {"draws", "pity"}:
            raise ValueError("has draws or pity, which need drops")
        return self

    def unknown_rarities(self, place: str, world: WorldRules) -> Iterator[str]:
        """There must be none before a table is made."""
        named = {f"drops[{number}]": row.rarity for number, row in enumerate(self.drops or (), 1)}
        for field, rarity in (named | {"pity": self.pity.rarity if self.pity else None}).items():
            yield from unknown(f"{place}.{field}.rarity", [rarity], "a rarity in world.toml", world.rarities)

    @property
    def named_drops(self) -> dict[str, tuple[str, int]]:
        """By its key, the asset and amount of each row that names one."""
        rows = enumerate(self.drops or (), 1)
        return {f"drops[{number}].asset": (row.asset, row.amount) for number, row in rows if row.asset}

    def table_problems(self, table: DropTable, *, may_lack_pity: bool = False) -> Iterator[str]:
        if not any(row.weight for row in self.drops or ()):
            yield "drops: has no weight; it needs a row with a weight above 0"
        elif not table.drops:
            yield (
                "drops: has nothing to give; the catalog's items of its rarities are unique, or there are"
                " none. Add an item, or with_unique = true"
            )
        elif self.pity and not table.pity and not may_lack_pity:
            yield f"pity: no row with a weight is {self.pity.rarity} or better and has an item to give"


class DropTables:
    """Makes tables over one catalog. Those with a row of one rarity share its list of items."""

    def __init__(self, world: WorldRules) -> None:
        self._world = world

    def of(self, drawing: Drawing) -> DropTable:
        """A rarity that the catalog lacks is left out, so that a table can fit any catalog."""
        catalog, drops, unique = self._world.catalog, [], set[str]()
        for row in drawing.drops or ():
            item = catalog.get(row.asset or "")
            assets = [row.asset] if row.asset else self._by_rarity[row.rarity, row.with_unique]
            if assets and row.weight:
                drops.append(Drop(assets, item.rarity if item else row.rarity, row.amount, row.weight))
                if row.with_unique or item:
                    unique.update(each for each in assets if catalog[each].unique)
        pity, rarities = drawing.pity, self._world.rarities
        rule = PityRule(rarities[rarities.index(pity.rarity) :], pity.draws) if pity else None
        return DropTable(drops, rule, frozenset(unique))

    @cached_property
    def _by_rarity(self) -> dict[tuple[Rarity | None, bool], list[str]]:
        """By rarity, and by whether unique items are among them."""
        items = defaultdict(list)
        for item in self._world.catalog.values():
            items[item.rarity, True].append(item.id)
            if not item.unique:
                items[item.rarity, False].append(item.id)
        return items


def gift_problems(key: str, asset: str, amount: int, world: WorldRules) -> Iterator[str]:
    """What is wrong with giving so much of an asset."""
    if asset not in world.assets:
        yield f"{key}: {asset} is in neither catalog.csv nor world.toml; add it to one, or mend the name"
    elif amount > 1 and asset in world.catalog and world.catalog[asset].unique:
        yield f"{key}: {asset} is unique, so a player can own only one; give 1"
