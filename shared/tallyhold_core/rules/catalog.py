"""Reads `catalog.csv`, and refuses items that make no sense."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import partial

from tallyhold_contracts.items import AISLES, RARITIES, SLOTS, Item
from tallyhold_core.problems import Problems
from tallyhold_core.rules.assets import ASSET_ID, ASSET_ID_FORM, COINS
from tallyhold_core.rules.errors import RulesError
from tallyhold_core.rules.sections import IDENTIFIER, IDENTIFIER_FORM
from tallyhold_core.spreadsheet import (
    MAX_WHOLE_NUMBER,
    CellError,
    Row,
    one_of,
    read_rows,
    whole_number,
    yes_or_no,
)

CATALOG_FILE = "catalog.csv"
COLUMNS = tuple(Item.model_fields)
MAX_NAME_CHARS = 200
# A hundred years: the end of a boost must be a date that can be written.
MAX_MINUTES = 100 * 365 * 24 * 60

_SHARDS = "shards"


def read_catalog(text: str, currencies: Collection[str], goods: Collection[str]) -> dict[str, Item]:
    """The items by id, in the order of the file."""
    problems = Problems(CATALOG_FILE)
    items: dict[str, Item] = {}
    first_lines: dict[str, int] = {}
    for row in read_rows(text, COLUMNS, problems, optional=set(COLUMNS) - {"id", "name"}):
        count_before = problems.count
        item = _read_item(row, currencies)
        # A cell that could not be read counts as empty, which would raise false alarms here.
        if problems.count == count_before:
            for cause in _contradictions(item, currencies):
                row.refuse(f"{item.id} {cause}")
        if item.id in currencies or item.id in goods:
            kind = "currency" if item.id in currencies else "guild good"
            row.refuse(f"id {item.id} is already a {kind} in world.toml; choose another")
        elif item.id and (first_line := first_lines.setdefault(item.id, row.line)) != row.line:
            row.refuse(f"id {item.id} is already on line {first_line}")
        items[item.id] = item
    if problems.count:
        raise RulesError(*problems.messages())
    return items


def _read_item(row: Row, currencies: Collection[str]) -> Item:
    item = Item(
        id=row.required("id", _item_id) or "",
        name=row.required("name", display_name) or "",
        rarity=row.optional("rarity", lambda cell: one_of(cell, RARITIES)),
        aisle=row.optional("aisle", lambda cell: one_of(cell, AISLES)),
        sell_price=row.optional("sell_price", whole_number),
        price=row.optional("price", whole_number),
        currency=row.optional("currency", lambda cell: one_of(cell, currencies)),
        tradable=row.optional("tradable", yes_or_no) or False,
        unique=row.optional("unique", yes_or_no) or False,
        daily_limit=row.optional("daily_limit", _positive),
        slot=row.optional("slot", lambda cell: one_of(cell, SLOTS)),
        effect=row.optional("effect", _effect),
        amount=row.optional("amount", partial(whole_number, minimum=-MAX_WHOLE_NUMBER)),
        minutes=row.optional("minutes", partial(_positive, maximum=MAX_MINUTES)),
    )
    if item.aisle and not item.currency:
        return item.model_copy(update={"currency": _SHARDS if item.aisle == _SHARDS else COINS})
    return item


def _contradictions(item: Item, currencies: Collection[str]) -> Iterator[str]:
    if item.rarity and item.aisle:
        yield "has both a rarity and an aisle, but the shop sells no item with a rarity; clear one of them"
    elif item.rarity and item.price is not None:
        yield "has a rarity, so the shop never sells it; clear its price, or move that to sell_price"
    if item.aisle and item.price is None and item.sell_price is None:
        yield "is in an aisle but has neither a price nor a sell_price"
    if item.aisle == _SHARDS and item.currency != _SHARDS:
        yield f"is in the shards aisle, so its currency must be shards, not {item.currency}"
    elif item.currency and item.currency not in currencies:
        yield f"is paid in {item.currency}, which is not a currency in world.toml"
    if not item.effect:
        for column in ("slot", "amount", "minutes"):
            if getattr(item, column) is not None:
                yield f"has no effect, so its {column} would do nothing; name an effect or clear the cell"
    elif item.amount is None and (item.slot or item.minutes):
        yield "has a lasting effect but no amount"
    if item.slot and item.minutes:
        yield "has both a slot and minutes, but a worn item acts until it is taken off; clear one of them"


def _item_id(cell: str) -> str:
    # Not lower-cased for the author: their game would go on asking for the id as they wrote it.
    if not ASSET_ID.match(cell):
        raise CellError(f"must be {ASSET_ID_FORM}")
    return cell


def _effect(cell: str) -> str:
    effect = re.sub(r"\s+", "_", cell.lower())
    if not IDENTIFIER.match(effect):
        raise CellError(f"must be {IDENTIFIER_FORM}")
    return effect


def _positive(cell: str, maximum: int = MAX_WHOLE_NUMBER) -> int:
    number = whole_number(cell, maximum=maximum)
    if number == 0:
        raise CellError("could mean none or no limit; leave the cell empty, or write 1 or more")
    return number


def display_name(text: str) -> str:
    """A name that every store can hold and every client can show."""
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise CellError("holds a line break or another control character; remove it, or close an open quote")
    if not 0 < len(text.strip()) <= MAX_NAME_CHARS:
        raise CellError(f"must have 1 to {MAX_NAME_CHARS} characters")
    # A pasted no-break space looks like any other, but a search for the name would miss it.
    return " ".join(text.split())
