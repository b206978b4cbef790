"""Reads `instances.toml`: the properties with which each instanced item's copies are made (INS-1)."""

import math
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field, PlainValidator

from tallyhold_contracts.instances import MAX_PROPERTIES_BYTES, size_of
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.rules import RuleFiles, Section, WorldRules, read_toml, refuse, unknown
from tallyhold_core.rules.layers import base_layer

INSTANCES_FILE = "instances.toml"


class Roll(NamedTuple):
    """A property that is drawn for each copy, with the same chance for each option."""

    options: Sequence[Any]

    @property
    def widest(self) -> Any:
        options = (self.options[0], self.options[-1]) if isinstance(self.options, range) else self.options
        return max(options, key=lambda option: size_of({"": option}))


class Mold(NamedTuple):
    """What an item's copies are made with."""

    fixed: Mapping[str, Any] = {}
    rolls: Mapping[str, Roll] = {}

    def under(self, given: Mapping[str, Any]) -> "Mold":
        """A property that is given is not rolled, and one given as null is left out."""
        fixed = {name: value for name, value in {**self.fixed, **given}.items() if value is not None}
        return Mold(fixed, {name: roll for name, roll in self.rolls.items() if name not in given})

    @property
    def most_bytes(self) -> int:
        return size_of({**self.fixed, **{name: roll.widest for name, roll in self.rolls.items()}})


def _as_json(value: object) -> Any:
    match value:
        case str() if "\0" in value:
            raise ValueError("holds a NUL character; remove it")
        case int() if abs(value) > MAX_AMOUNT:
            raise ValueError(f"must be from -{MAX_AMOUNT} to {MAX_AMOUNT}")
        case Decimal() if not math.isfinite(value):
            raise ValueError("must be a finite number")
        case str() | int():
            return value
        case Decimal():
            return float(value)
        case list():
            return [_as_json(each) for each in value]
        case dict():
            return {_as_json(name): _as_json(each) for name, each in value.items()}
    raise ValueError("is a date or a time, which JSON lacks; put it in double quotes")


def _property(value: object) -> Any:
    if not isinstance(value, dict):
        return _as_json(value)
    table = _as_json(value)
    if table.keys() == {"one_of"}:
        if not isinstance(table["one_of"], list) or not table["one_of"]:
            raise ValueError('one_of must list at least one value, as in one_of = ["fire", "ice"]')
        return Roll(table["one_of"])
    if table.keys() != {"from", "to"}:
        raise ValueError("must be a value, { from = 10, to = 20 } or { one_of = [...] }")
    low, high = table["from"], table["to"]
    if type(low) is not int or type(high) is not int:
        raise ValueError("from and to must be whole numbers, without quotes or a decimal point")
    if low > high:
        raise ValueError(f"from is above to; write {{ from = {high}, to = {low} }}")
    return Roll(range(low, high + 1))


_Table = dict[Annotated[str, AfterValidator(_as_json)], Annotated[Any, PlainValidator(_property)]]


class _Settings(Section):
    properties: dict[str, _Table] = Field(default_factory=dict)


def read_molds(files: RuleFiles, world: WorldRules) -> dict[str, Mold]:
    """One for every instanced item."""
    tables = read_toml(files, INSTANCES_FILE, _Settings).properties
    lent = read_toml(base_layer(files), INSTANCES_FILE, _Settings).properties
    # The sample's own table gives way to a catalog that lacks its item.
    molds = {
        item: _mold(table)
        for item, table in tables.items()
        if item in world.instanced or table != lent.get(item)
    }
    refuse(INSTANCES_FILE, _problems(molds, world))
    return dict.fromkeys(world.instanced, Mold()) | molds


def _mold(table: Mapping[str, Any]) -> Mold:
    rolls = {name: each for name, each in table.items() if isinstance(each, Roll)}
    return Mold({name: each for name, each in table.items() if name not in rolls}, rolls)


def _problems(molds: Mapping[str, Mold], world: WorldRules) -> Iterator[str]:
    yield from unknown("properties", molds, "an item in catalog.csv", world.catalog)
    for item in filter(world.catalog.__contains__, molds):
        if item not in world.instanced:
            yield (
                f"properties.{item}: {item} is not instanced, so it has no copies; "
                "write yes in its instanced column in catalog.csv, or remove this table"
            )
        elif (size := molds[item].most_bytes) > MAX_PROPERTIES_BYTES:
            yield (
                f"properties.{item}: a copy's properties could come to {size:,} bytes of JSON, "
                f"and the most is {MAX_PROPERTIES_BYTES:,}; shorten or remove some"
            )
