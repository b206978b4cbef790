"""Stocks: counts that a service's transfers take from, so that its partitions together never pass one."""

from tallyhold_contracts.ledger import GetStocks, Stocks, StockUse
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.service import Context, State
from tallyhold_ledger.owners import check_owners
from tallyhold_ledger.rules import LedgerRules
from tallyhold_ledger.state import TAKEN
from tallyhold_ledger.views import Counted


def check_stock(state: State, use: StockUse, context: Context[LedgerRules]) -> Counted:
    check_owners(0, use.name, use.name, context.actor)
    taken = state[TAKEN, use.name]
    if taken + use.units < 0:
        raise ValueError(f"{use.name} cannot be given back more than was taken")
    if use.size is not None and taken + use.units > use.size:
        left = max(0, use.size - taken)
        raise Refusal("sold_out", f"Only {left:,} left." if left else "It is sold out.", left=left)
    return Counted(use.name, use.units, use.size)


def get_stocks(state: State, query: GetStocks, _context: Context[LedgerRules]) -> Stocks:
    return Stocks(taken=state.each(TAKEN, query.names))
