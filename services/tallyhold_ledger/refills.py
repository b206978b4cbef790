"""Currencies that refill with time (REF-1, REF-2).

What has accrued is worked out whenever it is looked at, so an absent player costs nothing. It is logged as a
transfer of the ledger's own, just before the one that changes the balance. That one stays as it was ordered,
so whatever mirrors it, counts it or compares it with its order never meets an accrual.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from tallyhold_contracts.ledger import Balances, Move, Refilling, TransferOrder
from tallyhold_core.rules.refills import Refill
from tallyhold_core.service import Context, Entity, State
from tallyhold_core.state import Slot
from tallyhold_ledger.rules import LedgerRules
from tallyhold_ledger.state import ACCOUNT, PERIOD_BEGAN
from tallyhold_ledger.views import Order, OrderedMove


class Accrual(NamedTuple):
    """What time has added to a wallet since its last refill was logged."""

    account: str
    asset: str
    amount: int
    balance: int
    """With that amount."""
    period_began: datetime
    """When the period that is now running began. At the ceiling none runs, so the next begins now."""


def _accrual(state: State, account: str, asset: str, refill: Refill, now: datetime) -> Accrual:
    logged, began = state[ACCOUNT, account].get(asset, 0), state[PERIOD_BEGAN, (account, asset)]
    room, period = max(refill.up_to - logged, 0), timedelta(seconds=refill.seconds)
    if began is not None:
        periods = max((now - began) // period, 0)
        if (amount := periods * refill.amount) < room:
            return Accrual(account, asset, amount, logged + amount, began + periods * period)
    return Accrual(account, asset, room, logged + room, now)


def as_accrued(state: State, context: Context[LedgerRules]) -> State:
    """The same state, except that each wallet holds what has accrued too."""
    refills = context.rules.world.refills

    def find(entity: Entity[Any], slot: Slot) -> Any:
        _, key = slot
        value = state[entity, key]
        if entity is ACCOUNT and isinstance(key, str) and key.startswith("player:"):
            accruals = (_accrual(state, key, asset, refill, context.now) for asset, refill in refills.items())
            return value | {each.asset: each.balance for each in accruals}
        return value

    return State(find) if refills else state


def is_concerned(order: Order | TransferOrder, refills: Mapping[str, Refill]) -> bool:
    """Whether an order could meet an accrual. Every transfer asks, so this is kept to a bare loop."""
    moves: Sequence[Move | OrderedMove] = order.moves
    for move in moves:
        if move.asset in refills:
            return True
    return bool(order.unless_owned or order.requires)


def to_log(state: State, after: Mapping[str, Balances], context: Context[LedgerRules]) -> Iterator[Accrual]:
    """The accruals that must be logged before a transfer that leaves these balances.

    One of nothing is logged where a balance falls from its ceiling, since a period begins then.
    """
    refills = context.rules.world.refills
    for account, balances in after.items():
        for asset, balance in balances.items():
            if asset in refills and account.startswith("player:"):
                accrual = _accrual(state, account, asset, refills[asset], context.now)
                if accrual.amount or balance < refills[asset].up_to <= accrual.balance:
                    yield accrual


def outlook(state: State, account: str, context: Context[LedgerRules]) -> dict[str, Refilling]:
    """When each of a wallet's refills next adds something, and when it will be full."""
    times = {}
    for asset, refill in context.rules.world.refills.items():
        accrual = _accrual(state, account, asset, refill, context.now)
        began, period = accrual.period_began, timedelta(seconds=refill.seconds)
        if periods := refill.periods_to_fill(accrual.balance):
            times[asset] = Refilling(next_at=began + period, full_at=began + periods * period)
        else:
            times[asset] = Refilling(next_at=None, full_at=None)
    return times
