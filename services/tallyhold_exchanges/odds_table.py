"""The odds of every chest as CSV, to publish where a store asks for them. A spreadsheet finds no formula."""

import csv
import io
from collections.abc import Iterator, Sequence
from decimal import Decimal

from tallyhold_contracts.exchanges import ExportOdds, OddsTable
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.cells import as_text
from tallyhold_core.service import Reader, page_of_ids
from tallyhold_exchanges.admission import phase
from tallyhold_exchanges.rules import ExchangeRules

COLUMNS = (
    "exchange",
    "exchange_name",
    "draws",
    "asset",
    "asset_name",
    "rarity",
    "amount",
    "chance_percent",
    "overall_chance_percent",
    "guarantee",
)
_PAGE_CHARS = 2**20


async def export_odds(reader: Reader[ExchangeRules], query: ExportOdds) -> OddsTable:
    rules, now = await reader.look(lambda _, context: (context.rules, context.now))
    if query.id and query.id not in rules.tables:
        raise NotFound(f"There is no exchange {query.id} with drops.")
    ids = [query.id] if query.id else [id for id in rules.tables if phase(rules.terms[id], now) == "open"]
    found, text = page_of_ids(reader, query, ids), io.StringIO()
    lines = csv.writer(text)
    if query.cursor is None:
        lines.writerow(COLUMNS)
    for id in found.rows:
        if text.tell() > _PAGE_CHARS:
            return OddsTable(csv=text.getvalue(), next=reader.cursor(query, id))
        lines.writerows(map(as_text, line) for line in _lines(id, rules))
    return OddsTable(csv=text.getvalue(), next=found.next)


def _lines(id: str, rules: ExchangeRules) -> Iterator[Sequence[str]]:
    """One for each asset of each row."""
    terms, table, world = rules.terms[id], rules.tables[id], rules.world
    pity = table.pity_after(0)
    guarantee = f"{pity.rarity} or better within {pity.draws} draws" if pity else ""
    for row in table.odds():
        chances = [_percent(each / len(row.assets)) for each in (row.chance, row.overall_chance)]
        for asset in row.assets:
            name = item.name if (item := world.catalog.get(asset)) else asset
            thing = asset, name, row.rarity or "", world.written(row.amount, asset)
            yield id, terms.name or id, str(terms.draws), *thing, *chances, guarantee


def _percent(chance: float) -> str:
    """To six figures, and never with an exponent."""
    return f"{Decimal(f'{100 * chance:.6g}'):f}"
