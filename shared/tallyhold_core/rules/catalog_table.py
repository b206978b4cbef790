"""The `[catalog]` table of `world.toml`: how a studio's own sheet is read (CAT-1 to CAT-3)."""

import json
from collections.abc import Collection, Sequence
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from tallyhold_contracts.items import Item
from tallyhold_core.cells import DecimalMark, Notation
from tallyhold_core.problems import choices_hint, quoted
from tallyhold_core.rules.sections import Section
from tallyhold_core.sheet_header import Layout

COLUMNS = tuple(name for name in Item.model_fields if name != "data")
NEEDED_COLUMNS = ("id", "name")
OTHER_COLUMNS = tuple(column for column in COLUMNS if column not in NEEDED_COLUMNS)

_MAX_ENTRIES = 100
_T = TypeVar("_T")


def _as_cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, int) else value


_Text = Annotated[str, AfterValidator(str.strip)]
_Cell = Annotated[_Text, BeforeValidator(_as_cell)]


class CatalogTable(Section):
    columns: dict[str, _Text] = Field(default_factory=dict)
    data: Annotated[tuple[_Text, ...], Field(max_length=_MAX_ENTRIES)] = ()
    blank: Annotated[tuple[_Cell, ...], Field(max_length=_MAX_ENTRIES)] = ()
    defaults: dict[str, _Cell] = Field(default_factory=dict)
    decimal: DecimalMark | None = None

    @field_validator("columns")
    @classmethod
    def _names_our_columns(cls, columns: dict[str, str]) -> dict[str, str]:
        for ours, theirs in columns.items():
            if ours not in COLUMNS and theirs in COLUMNS:
                raise ValueError(f"Tallyhold's name comes first: write {theirs} = {_in_toml(ours)}")
            if ours in NEEDED_COLUMNS and not theirs:
                raise ValueError(f"{ours} must name a column of the sheet")
        return _only(COLUMNS, columns, "is none of the catalog's columns")

    @field_validator("defaults")
    @classmethod
    def _fills_our_columns(cls, defaults: dict[str, str]) -> dict[str, str]:
        return _only(OTHER_COLUMNS, defaults, "is not a column that can have a default")

    @field_validator("data")
    @classmethod
    def _has_titles(cls, data: tuple[str, ...]) -> tuple[str, ...]:
        if not all(data):
            raise ValueError("each must name a column of the sheet")
        return data

    @property
    def notation(self) -> Notation:
        return Notation(self.decimal, 'decimal = "{}" under [catalog] in world.toml')


def layout_of(table: CatalogTable | None, *, is_of_0_1: bool) -> Layout:
    return Layout(
        COLUMNS,
        optional=OTHER_COLUMNS,
        titles=table.columns if table else {},
        texts=table.data if table else (),
        skips_others=table is not None,
        way_out=_table_to_write,
        is_of_0_1=is_of_0_1,
    )


def _only(known: Collection[str], table: dict[str, _T], fault: str) -> dict[str, _T]:
    for name in table:
        if name not in known:
            raise ValueError(f"{quoted(name)} {fault}; {choices_hint(name, known)}")
    return table


def _table_to_write(missing: Sequence[str], titles: Sequence[str]) -> str:
    """The sheet's first titles stand in for the columns that it lacks, as an example."""
    if not missing:
        return (
            "to skip the sheet's own columns, add the line [catalog] at the end of world.toml. Under it, "
            f"columns = {{ price = {_in_toml(titles[0])} }} would read one as the price, "
            f"and data = [{_in_toml(titles[0])}] would show it to clients"
        )
    pairs = ", ".join(f"{ours} = {_in_toml(theirs)}" for ours, theirs in zip(missing, titles, strict=False))
    return f"say which columns are which under [catalog] in world.toml, as in columns = {{ {pairs} }}"


def _in_toml(title: str) -> str:
    return json.dumps(title[:70], ensure_ascii=not title.isprintable())
