"""The exchanges as staff see them: each with its sales, stock and odds."""

from tallyhold_contracts.exchanges import (
    CountSales,
    ExchangeLimit,
    ExchangeSummary,
    ListExchangeSummaries,
    SalesCounted,
)
from tallyhold_contracts.messages import Page
from tallyhold_core.service import Reader, page_of_ids
from tallyhold_exchanges.accounts import stocks_among
from tallyhold_exchanges.admission import phase
from tallyhold_exchanges.history import SALES, total_of
from tallyhold_exchanges.rules import ExchangeRules
from tallyhold_exchanges.views import terms_shown


async def list_summaries(
    reader: Reader[ExchangeRules], query: ListExchangeSummaries
) -> Page[ExchangeSummary]:
    rules, now, own = await reader.look(lambda _, context: (context.rules, context.now, context.partition))
    found = page_of_ids(reader, query, [id for id in rules.terms if query.id in (None, id)])
    counts = []
    for number in range(own.total or 1):
        count = CountSales(number=number, ids=found.rows)
        counts.append(
            (await (count_sales(reader, count) if number == own.number else reader.ask(count))).sales
        )
    taken = (await reader.ask(stocks_among(found.rows))).taken

    items = []
    for id, units, *sales in zip(found.rows, taken, *counts, strict=True):
        terms = rules.terms[id]
        items.append(
            ExchangeSummary(
                **terms_shown(id, terms, rules.tables.get(id), 0, units),
                state=phase(terms, now),
                audience=terms.audience.in_words if terms.audience else None,
                limit=ExchangeLimit(**dict(terms.limit)) if terms.limit else None,
                sales=total_of(sales),
            )
        )
    return found.page(items)


async def count_sales(reader: Reader[ExchangeRules], query: CountSales) -> SalesCounted:
    return SalesCounted(sales=await reader.look(lambda state, _: state.each(SALES, query.ids)))
