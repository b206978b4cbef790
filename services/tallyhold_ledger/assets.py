"""Reading an asset: who holds most of it, and how it enters and leaves the game (LED-13)."""

from datetime import UTC, datetime

from tallyhold_contracts.ledger import Flow, Flows, GetFlows, HourlyFlow, ListRichest, Rank
from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.service import Context, Span, State
from tallyhold_ledger.accounts import LedgerReader
from tallyhold_ledger.rules import KnownAssets
from tallyhold_ledger.state import FLOW, HOURLY_FLOW, RICHEST, SUPPLY, Totals, hour_key

MAX_REASONS = 1000


async def list_richest(reader: LedgerReader, query: ListRichest) -> Page[Rank]:
    await _totals(reader, query.asset)
    found = await reader.page(Span(RICHEST, [(query.asset,)]), query)
    ranked = enumerate(found.rows, found.skipped + 1)
    return found.page([Rank(rank=rank, player=player, balance=balance) for rank, (player, balance) in ranked])


async def get_flows(reader: LedgerReader, query: GetFlows) -> Flows:
    """The period takes in every hour that it touches."""
    ever_entered, ever_left = await _totals(reader, query.asset)
    start = (hour_key(query.since),) if query.since else None
    stop = (-int(-query.until.timestamp() // 3600),) if query.until else None
    hours = await reader.page(Span(HOURLY_FLOW, [(query.asset,)], start, stop, descending=True), query)
    reasons = await reader.scan(Span(FLOW, [(query.asset,)]), MAX_REASONS)
    return Flows(
        asset=query.asset,
        supply=ever_entered - ever_left,
        entered=ever_entered,
        left=ever_left,
        by_reason=[Flow(reason=reason, entered=entered, left=left) for _, reason, entered, left in reasons],
        by_hour=[
            HourlyFlow(
                hour=datetime.fromtimestamp(hour * 3600, UTC), reason=reason, entered=entered, left=left
            )
            for hour, reason, entered, left in hours.rows
        ],
        next=hours.next,
    )


async def _totals(reader: LedgerReader, asset: str) -> Totals:
    def look(state: State, context: Context[KnownAssets]) -> Totals:
        totals = state[SUPPLY, asset]
        if totals is None and asset not in context.rules:
            raise NotFound(f"The rules know no asset {asset}.")
        return totals or (0, 0)

    return await reader.look(look)
