"""Reads `catalog.csv`, and refuses items that make no sense."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tallyhold_contracts.items import MAX_WORD_CHARS, SLOT, Item
from tallyhold_core.problems import Problems, choices_hint
from tallyhold_core.rules.assets import ASSET_ID, ASSET_ID_FORM
from tallyhold_core.rules.errors import RulesError
from tallyhold_core.rules.files import CATALOG_FILE
from tallyhold_core.rules.sections import IDENTIFIER, IDENTIFIER_FORM
from tallyhold_core.spreadsheet import MAX_WHOLE_NUMBER, CellError, Row, read_rows, whole_number, yes_or_no

COLUMNS = tuple(name for name in Item.model_fields if name != "data")
MAX_NAME_CHARS = 200
# A hundred years: the end of a boost must be a date that can be written.
MAX_MINUTES = 100 * 365 * 24 * 60

_SLOT = re.compile(SLOT)


class Vocabulary(NamedTuple):
    """What the other rule files settle of a catalog."""

    currencies: Sequence[str]
    main_currency: str
    decimals: Mapping[str, int]
    goods: Collection[str]
    rarities: Sequence[str]
    aisle_currencies: Mapping[str, str]
    is_of_0_1: bool
    """That release took a price of 0, and a price with no aisle. What it stored must still load."""


def read_catalog(text: str, words: Vocabulary) -> dict[str, Item]:
    """The items by id, in the order of the file."""
    problems = Problems(CATALOG_FILE)
    items: dict[str, Item] = {}
    first_lines: dict[str, int] = {}
    for row in read_rows(text, COLUMNS, problems, optional=set(COLUMNS) - {"id", "name"}):
        count_before = problems.count
        item = _read_item(row, words)
        # A cell that could not be read counts as empty, which would raise false alarms here.
        if problems.count == count_before:
            for cause in _contradictions(item, words):
                row.refuse(f"{item.id} {cause}")
        if item.id in words.currencies or item.id in words.goods:
            kind = "currency" if item.id in words.currencies else "guild good"
            row.refuse(f"id {item.id} is already a {kind} in world.toml; choose another")
        elif item.id and (first_line := first_lines.setdefault(item.id, row.line)) != row.line:
            row.refuse(f"id {item.id} is already on line {first_line}")
        items[item.id] = item
    if problems.count:
        raise RulesError(*problems.messages())
    return items


def _read_item(row: Row, words: Vocabulary) -> Item:
    currency = partial(_listed, "currencies", words.currencies)
    aisle, sell_price = row.optional("aisle", _aisle), row.optional("sell_price", whole_number)
    paid_in, sold_for = row.optional("currency", currency), row.optional("sell_currency", currency)
    return Item(
        id=row.required("id", _item_id) or "",
        name=row.required("name", display_name) or "",
        rarity=row.optional("rarity", partial(_listed, "rarities", words.rarities)),
        aisle=aisle,
        sell_price=sell_price,
        sell_currency=None if sell_price is None else sold_for or words.main_currency,
        price=row.optional("price", whole_number),
        currency=paid_in or (words.aisle_currencies.get(aisle, words.main_currency) if aisle else None),
        tradable=row.optional("tradable", yes_or_no) or False,
        unique=row.optional("unique", yes_or_no) or False,
        daily_limit=row.optional("daily_limit", _positive),
        slot=row.optional("slot", _slot),
        effect=row.optional("effect", _effect),
        amount=row.optional("amount", partial(whole_number, minimum=-MAX_WHOLE_NUMBER)),
        minutes=row.optional("minutes", partial(_positive, maximum=MAX_MINUTES)),
    )


def _contradictions(item: Item, words: Vocabulary) -> Iterator[str]:
    if not words.is_of_0_1:
        yield from _prices_that_would_not_be_charged(item)
    if item.currency and item.currency not in words.currencies:
        yield f"is paid in {item.currency}, which is not a currency in world.toml"
    if not item.effect:
        for column in ("slot", "amount", "minutes"):
            if getattr(item, column) is not None:
                yield f"has no effect, so its {column} would do nothing; name an effect or clear the cell"
    elif item.amount is None and (item.slot or item.minutes):
        yield "has a lasting effect but no amount"
    if item.slot and item.minutes:
        yield "has both a slot and minutes, but a worn item acts until it is taken off; clear one of them"


def _prices_that_would_not_be_charged(item: Item) -> Iterator[str]:
    """CAT-4."""
    if item.price == 0:
        yield (
            "has a price of 0, and the shop gives nothing away; if that means not for sale, "
            'clear the cell, or write blank = ["0"] under [catalog] in world.toml'
        )
    elif item.price is not None and not item.aisle:
        yield (
            "has a price but no aisle, so the shop would not sell it; give it an aisle, "
            'or write defaults = { aisle = "general" } under [catalog] in world.toml'
        )


def _listed(key: str, options: Sequence[str], cell: str) -> str:
    """The word of a list in `world.toml` that a cell names, in any case."""
    for option in options:
        if option.casefold() == cell.casefold():
            return option
    hint = f"{choices_hint(cell, options)} " if options else ""
    raise CellError(f"is unknown; {hint}(or add it to {key} in world.toml)")


def as_aisle(text: str) -> str:
    """The one spelling of an aisle, however it was typed."""
    return " ".join(text.lower().split())


def _aisle(cell: str) -> str:
    aisle = as_aisle(display_name(cell))
    if len(aisle) > MAX_WORD_CHARS:
        raise CellError(f"must have at most {MAX_WORD_CHARS} characters")
    return aisle


def _slot(cell: str) -> str:
    slot = "_".join(cell.lower().split())
    if not _SLOT.fullmatch(slot):
        raise CellError(
            f"must be 1 to {MAX_WORD_CHARS} of a-z 0-9 _ - . and spaces, starting with a letter or digit"
        )
    return slot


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
