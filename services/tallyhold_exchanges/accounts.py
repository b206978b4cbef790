"""The accounts and stocks of exchanges, and what the ledger must have in them."""

from collections.abc import Mapping, Sequence

from tallyhold_contracts.accounts import Holding, player_account
from tallyhold_contracts.exchanges import Allowances, ExchangeReceipt
from tallyhold_contracts.instances import FindInstances
from tallyhold_contracts.ledger import STOCK_UNITS, GetStocks, Move, StockUse, moves_between
from tallyhold_contracts.refusals import Invalid
from tallyhold_core.service import Context, Holdings
from tallyhold_exchanges.rules import ExchangeRules
from tallyhold_exchanges.state import Taken, Wait

WORLD_ACCOUNT = "world:exchanges"
ESCROW = "escrow_exchanges:"
STOCKS = "exchanges:"


def escrow_of(receipt: ExchangeReceipt) -> str:
    """Each wait has its own, so that taking all of it takes the very copies that were put in."""
    return Holding(ESCROW.removesuffix(":"), "cost", receipt.id, receipt.player).account


def stock_of(exchange: str) -> str:
    return f"{STOCKS}stock:{exchange}"


def stocks_among(ids: Sequence[str]) -> GetStocks:
    return GetStocks(names=[stock_of(id) for id in ids])


def back_to_stock(receipt: ExchangeReceipt, used: Allowances) -> StockUse | None:
    return StockUse(name=stock_of(receipt.exchange), units=-receipt.times) if used.stock else None


def spending(
    price: Mapping[str, int], copies: list[str] | None, target: str, context: Context[ExchangeRules]
) -> list[Move]:
    """The moves that take a price from the player, with the copies that they named (INS-4)."""
    named = context.ask(FindInstances(ids=copies)).by_item() if copies else {}
    for item, ids in named.items():
        if len(ids) != (needed := price.get(item, 0)):
            detail = f"instances names {len(ids):,} of {item}, and this takes {needed:,}."
            raise Invalid(detail, field="instances", asset=item, needed=needed)
    return moves_between(player_account(context.player), target, price, named)


def in_escrow(wait: Wait | None) -> Holdings:
    if wait:
        receipt = wait.started.receipt
        yield from ((escrow_of(receipt), asset, amount) for asset, amount in receipt.spent.items())


def out_of_stock(taken: Taken | None) -> Holdings:
    if taken:
        yield stock_of(taken.exchange), STOCK_UNITS, taken.units
