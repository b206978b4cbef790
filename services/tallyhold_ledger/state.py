"""What the ledger keeps, and how a transfer changes it."""

from collections.abc import Iterator
from datetime import datetime

from tallyhold_contracts.accounts import Holding, is_world
from tallyhold_contracts.ledger import Balances, Held, Moved, Transfer
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.service import Draft, Entity, Index, Row

Line = tuple[int, int, int]
"""One side of a move: the transfer's position, the move's number in it, and the balance after it."""


Block = tuple[int, int]
"""Some of the positions in a stretch of the log: its first position, and a bit for each from there."""
Totals = tuple[int, int]
"""How much of an asset has ever entered the game, and left it."""
Tally = tuple[int, str, int, int]
"""An hour, a reason, and how much entered and left for it then."""

IN_USE: Index[str] = Index("in_use", str)
"""By account: the accounts that hold anything."""
RICHEST: Index[tuple[str, int]] = Index("richest", tuple[str, int])
"""By asset, falling balance and player."""
HISTORY: Index[Line] = Index("history", Line)
"""By account, asset, position and move."""
BY_REFERENCE: Index[int] = Index("by_reference", int)
"""Positions, by reference and position."""


def _account_rows(account: str, balances: Balances) -> Iterator[Row]:
    if any(balances.values()):
        yield IN_USE.row((account,), account)
    kind, _, player = account.partition(":")
    if kind == "player":
        for asset, balance in balances.items():
            if balance:
                yield RICHEST.row((asset, MAX_AMOUNT - balance, player), (player, balance))


ACCOUNT: Entity[Balances] = Entity("account", Balances, blank={}, rows=_account_rows)
"""An asset stays in it at zero, to say where the account's history is."""
HELD: Entity[list[Held]] = Entity("held", list[Held], blank=[])
"""By player."""
SUPPLY: Entity[Totals | None] = Entity("supply", Totals | None, blank=None)
"""By asset, for those that were ever moved."""
FLOW: Entity[Tally] = Entity("flow", Tally, blank=(0, "", 0, 0))
HOURLY_FLOW: Entity[Tally] = Entity("hourly_flow", Tally, blank=(0, "", 0, 0))
"""By asset, hour and reason. The hour is `ALL_TIME` in the one, and an `hour_key` in the other."""
REVERSAL: Entity[str | None] = Entity("reversal", str | None, blank=None)
"""By a transfer's id, the id of its reversal."""
BY_REASON: Entity[Block] = Entity("by_reason", Block, blank=(0, 0))
BY_ASSET: Entity[Block] = Entity("by_asset", Block, blank=(0, 0))
"""By reason or asset, and block. Most transfers share a few of each, so a row for each would be a waste."""

BLOCK_POSITIONS = 256
ALL_TIME = 0
ENTITIES = (ACCOUNT, HELD, SUPPLY, FLOW, HOURLY_FLOW, REVERSAL, BY_REASON, BY_ASSET)


def hour_key(time: datetime) -> int:
    return int(time.timestamp() // 3600)


def evolve(state: Draft, transfer: Transfer) -> None:
    position = state.position
    for number, move in enumerate(transfer.moves):
        _mark(state, BY_ASSET, move.asset)
        if move.amount:
            _post(state, move.source, move.asset, -move.amount, number)
            _post(state, move.target, move.asset, move.amount, number)
        if is_world(move.source) or is_world(move.target):
            _count_flow(state, transfer.reason, move)
    _mark(state, BY_REASON, transfer.reason)
    if transfer.reference is not None:
        state.add(BY_REFERENCE, (transfer.reference, position), position)
    if transfer.reverses is not None:
        if state[REVERSAL, transfer.reverses] is not None:
            raise ValueError(f"transfer {transfer.reverses} is reversed twice")
        state[REVERSAL, transfer.reverses] = transfer.id


def _mark(state: Draft, index: Entity[Block], word: str) -> None:
    offset = state.position % BLOCK_POSITIONS
    first = state.position - offset
    subject = (index, (word, first))
    state[subject] = (first, state[subject][1] | 1 << offset)


def _post(state: Draft, account: str, asset: str, change: int, move: int) -> None:
    balances = state[ACCOUNT, account].copy()
    balances[asset] = balance = balances.get(asset, 0) + change
    if balance < 0 and not is_world(account):
        raise ValueError(f"{account} is overdrawn in {asset}")
    state[ACCOUNT, account] = balances
    state.add(HISTORY, (account, asset, state.position, move), (state.position, move, balance))
    if holding := Holding.of(account):
        this = (holding.kind, holding.reference, asset)
        held = [
            each for each in state[HELD, holding.player] if (each.kind, each.reference, each.asset) != this
        ]
        if balance:
            held.append(Held(asset=asset, amount=balance, kind=holding.kind, reference=holding.reference))
        state[HELD, holding.player] = held


def _count_flow(state: Draft, reason: str, move: Moved) -> None:
    """A move between two `world:` accounts neither enters nor leaves, but it does make its asset known."""
    asset = move.asset
    entered = 0 if is_world(move.target) else move.amount
    left = 0 if is_world(move.source) else move.amount
    had_entered, had_left = state[SUPPLY, asset] or (0, 0)
    state[SUPPLY, asset] = (had_entered + entered, had_left + left)
    if entered or left:
        hour = hour_key(state.at)
        for flow, key in ((FLOW, (asset, ALL_TIME, reason)), (HOURLY_FLOW, (asset, hour, reason))):
            _, _, had_entered, had_left = state[flow, key]
            state[flow, key] = (key[1], reason, had_entered + entered, had_left + left)
