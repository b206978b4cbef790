"""How two sets of rule files differ: by line, by field and in their prices (OPS-2)."""

import difflib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tallyhold_contracts.items import Item
from tallyhold_contracts.rule_versions import MAX_CHANGES, FieldChange, FileChange
from tallyhold_core.rules.assets import in_decimals
from tallyhold_core.rules.files import CATALOG_FILE, RuleFiles
from tallyhold_core.rules.toml import table_of
from tallyhold_core.rules.world import WorldRules

STEEP_FACTOR = 3
MAX_ALIGNED_LINES = 2000
"""Lining two files up can take the square of their length. Longer ones have their odd lines listed."""

Place = tuple[str, str]
"""A file, and a field in it."""
Fields = Mapping[Place, object]

_names_a_price = re.compile(r"(^|[._])(price|cost)s?($|[.\[])").search


class Price(NamedTuple):
    amount: Fraction
    currency: str = ""
    decimals: int = 0

    def __str__(self) -> str:
        amount = self.amount
        if self.decimals:
            return f"{in_decimals(round(amount), self.decimals)} {self.currency}"
        return f"{amount if amount.denominator == 1 else round(float(amount), 6)} {self.currency}".strip()


Prices = Mapping[Place, Price]


def file_changes(before: RuleFiles, after: RuleFiles) -> Iterator[FileChange]:
    for name in sorted(before.keys() | after.keys()):
        old, new = before.get(name), after.get(name)
        if old != new:
            yield FileChange(
                name=name,
                status="added" if old is None else "removed" if new is None else "changed",
                diff="\n".join(_diff(name, (old or "").splitlines(), (new or "").splitlines())),
            )


def _diff(name: str, old: list[str], new: list[str]) -> Iterator[str]:
    if max(len(old), len(new)) <= MAX_ALIGNED_LINES:
        yield from difflib.unified_diff(old, new, name, name, n=2, lineterm="")
        return
    yield from (f"--- {name}", f"+++ {name}")
    for sign, verb, lines, others in (("-", "go", old, set(new)), ("+", "come", new, set(old))):
        alone = [line for line in lines if line not in others]
        yield (
            f"@@ {len(alone):,} lines {verb}"
            + (f"; the first {MAX_CHANGES:,}" if len(alone) > MAX_CHANGES else "")
            + " @@"
        )
        yield from (sign + line for line in alone[:MAX_CHANGES])


def settings_of(files: RuleFiles, names: Iterable[str], defaults: RuleFiles) -> Fields:
    """Every setting that holds in the named files, under rules that have been checked."""
    return {
        (name, field): value
        for name in names
        if name.endswith(".toml")
        for field, value in _leaves("", table_of(files, name, defaults))
    }


def field_changes(before: Fields, after: Fields) -> Iterator[FieldChange]:
    for place in {**before, **after}:
        if before.get(place) != after.get(place):
            yield _change(place, before.get(place), after.get(place))


def catalog_changes(before: WorldRules, after: WorldRules) -> Iterator[FieldChange]:
    for item in {**before.catalog, **after.catalog}:
        old, new = before.catalog.get(item), after.catalog.get(item)
        if old != new:
            yield from field_changes(_cells(old, before.decimals), _cells(new, after.decimals))


def _cells(item: Item | None, decimals: Mapping[str, int]) -> Fields:
    """Prices are in decimal form, as the catalog has them (WLD-6)."""
    if item is None:
        return {}
    cells = item.model_dump(exclude={"id", "data"}, exclude_none=True)
    for column, currency in (("price", item.currency), ("sell_price", item.sell_currency)):
        if column in cells and currency and currency in decimals:
            cells[column] = in_decimals(cells[column], decimals[currency])
    if item.data:
        cells["data"] = json.dumps(item.data, ensure_ascii=False)
    return {(CATALOG_FILE, f"{item.id}.{column}"): cell for column, cell in cells.items()}


def named_prices(fields: Fields) -> Prices:
    """The numbers that are called a price or a cost, so that a new service's are watched unasked."""
    return {
        place: Price(Fraction(value))
        for place, value in fields.items()
        if isinstance(value, int | Decimal) and _names_a_price(place[1])
    }


def steep_changes(before: Prices, after: Prices) -> Iterator[FieldChange]:
    for place, new in after.items():
        if old := before.get(place):
            low, high = sorted((old.amount, new.amount))
            if high > STEEP_FACTOR * low >= 0 or old.currency != new.currency:
                yield _change(place, old, new)


def _change(place: Place, before: object, after: object) -> FieldChange:
    return FieldChange(file=place[0], field=place[1], before=_shown(before), after=_shown(after))


def _shown(value: object) -> str | None:
    return None if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _leaves(field: str, value: object) -> Iterator[tuple[str, object]]:
    """Entries of a list count from 1, as in the messages about broken rules."""
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _leaves(f"{field}.{name}" if field else name, member)
    elif isinstance(value, list):
        for number, member in enumerate(value, 1):
            yield from _leaves(f"{field}[{number}]", member)
    else:
        yield field, value
