"""How two sets of rule files differ: by line, by field and in their prices (OPS-2)."""

import difflib
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tallyhold_contracts.rule_versions import FieldChange, FileChange
from tallyhold_core.rules.catalog import CATALOG_FILE
from tallyhold_core.rules.files import RuleFiles
from tallyhold_core.rules.toml import table_of
from tallyhold_core.rules.world import read_world

STEEP_FACTOR = 3

Place = tuple[str, str]
"""A file, and a field in it."""
Fields = Mapping[Place, object]

_names_a_price = re.compile(r"(^|[._])(price|cost)s?($|[.\[])").search


class Price(NamedTuple):
    amount: Fraction
    currency: str = ""

    def __str__(self) -> str:
        amount = self.amount
        return f"{amount if amount.denominator == 1 else round(float(amount), 6)} {self.currency}".strip()


Prices = Mapping[Place, Price]


def file_changes(before: RuleFiles, after: RuleFiles) -> Iterator[FileChange]:
    for name in sorted(before.keys() | after.keys()):
        old, new = before.get(name), after.get(name)
        if old != new:
            lines = difflib.unified_diff(
                (old or "").splitlines(), (new or "").splitlines(), name, name, n=2, lineterm=""
            )
            yield FileChange(
                name=name,
                status="added" if old is None else "removed" if new is None else "changed",
                diff="\n".join(lines),
            )


def fields_of(files: RuleFiles, defaults: RuleFiles) -> Fields:
    """Every setting and cell that holds under rules that have been checked."""
    fields: dict[Place, object] = {}
    for name in files:
        if name.endswith(".toml"):
            table = table_of(files, name, defaults)
            fields |= {(name, field): value for field, value in _leaves("", table)}
    for item in read_world(files).catalog.values():
        cells = item.model_dump(exclude={"id"}, exclude_none=True)
        fields |= {(CATALOG_FILE, f"{item.id}.{column}"): cell for column, cell in cells.items()}
    return fields


def field_changes(before: Fields, after: Fields) -> Iterator[FieldChange]:
    for place in {**before, **after}:
        if before.get(place) != after.get(place):
            yield _change(place, before.get(place), after.get(place))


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
