"""Reading an asset: how it enters and leaves the game (LED-13)."""

from tallyhold_contracts.economy import GetSupply, Supply
from tallyhold_contracts.ledger import Flow, Flows, GetFlows, HourlyFlow
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.service import Context, Span, State
from tallyhold_ledger.accounts import LedgerReader
from tallyhold_ledger.hours import hour_from, hour_key, start_of
from tallyhold_ledger.projections.flows import FLOW, HOURLY_FLOW
from tallyhold_ledger.rules import LedgerRules
from tallyhold_ledger.state import SUPPLY, Totals

MAX_REASONS = 1000


async def get_flows(reader: LedgerReader, query: GetFlows) -> Flows:
    """The period takes in every hour that it touches."""
    ever_entered, ever_left = await totals_of(reader, query.asset)
    start = (hour_key(query.since),) if query.since else None
    stop = (hour_from(query.until),) if query.until else None
    hours = await reader.page(Span(HOURLY_FLOW, [(query.asset,)], start, stop, descending=True), query)
    reasons = await reader.scan(Span(FLOW, [(query.asset,)]), MAX_REASONS)
    return Flows(
        asset=query.asset,
        supply=ever_entered - ever_left,
        entered=ever_entered,
        left=ever_left,
        by_reason=[Flow(reason=reason, entered=entered, left=left) for _, reason, entered, left in reasons],
        by_hour=[
            HourlyFlow(hour=start_of(hour), reason=reason, entered=entered, left=left)
            for hour, reason, entered, left in hours.rows
        ],
        next=hours.next,
    )


def get_supply(state: State, query: GetSupply, context: Context[LedgerRules]) -> Supply:
    entered, left = state[SUPPLY, query.asset] or (0, 0)
    return Supply(supply=entered - left)


async def totals_of(reader: LedgerReader, asset: str) -> Totals:
    def look(state: State, context: Context[LedgerRules]) -> Totals:
        totals = state[SUPPLY, asset]
        if totals is None and asset not in context.rules.world.assets:
            raise NotFound(f"The rules know no asset {asset}.")
        return totals or (0, 0)

    return await reader.look(look)
