"""Reading an asset: who holds most of it, and how it enters and leaves the game (LED-13)."""

from tallyhold_contracts.ledger import Flows, GetFlows, ListRichest, Rank
from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.service import Context, Span, State
from tallyhold_ledger.accounts import LedgerReader
from tallyhold_ledger.rules import KnownAssets
from tallyhold_ledger.state import ASSETS, EVER_MOVED, FLOW, HOURLY_FLOW, RICHEST, Totals, hour_key

MAX_REASONS = 1000


async def list_richest(reader: LedgerReader, query: ListRichest) -> Page[Rank]:
    await _totals(reader, query.asset)
    found = await reader.page(Span(RICHEST, [(query.asset,)]), query)
    ranked = enumerate(found.rows, found.skipped + 1)
    return found.page([Rank(rank=rank, player=player, balance=balance) for rank, (player, balance) in ranked])


async def get_flows(reader: LedgerReader, query: GetFlows) -> Flows:
    """The period takes in every hour that it touches."""
    totals = await _totals(reader, query.asset)
    start = (hour_key(query.since),) if query.since else None
    stop = (-int(-query.until.timestamp() // 3600),) if query.until else None
    hours = await reader.page(Span(HOURLY_FLOW, [(query.asset,)], start, stop, descending=True), query)
    return Flows(
        asset=query.asset,
        supply=totals.entered - totals.left,
        entered=totals.entered,
        left=totals.left,
        by_reason=list(filter(None, await reader.scan(Span(FLOW, [(query.asset,)]), MAX_REASONS))),
        by_hour=list(filter(None, hours.rows)),
        next=hours.next,
    )


async def _totals(reader: LedgerReader, asset: str) -> Totals:
    def look(state: State, context: Context[KnownAssets]) -> Totals:
        totals = state[ASSETS, EVER_MOVED].get(asset)
        if totals is None and asset not in context.rules:
            raise NotFound(f"The rules know no asset {asset}.")
        return totals or Totals(0, 0)

    return await reader.look(look)
