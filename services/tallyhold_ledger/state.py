"""What the ledger keeps, and how a transfer changes it."""

from collections.abc import Iterator

from tallyhold_contracts.accounts import Holding, is_world
from tallyhold_contracts.clawbacks import CLAWBACK_REASON
from tallyhold_contracts.ledger import Balances, Held, Moved, Transfer
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.service import Draft, Entity, Index, Row
from tallyhold_ledger import gains, settled
from tallyhold_ledger.hours import HOUR_MICROS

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
SUPPLY_BEFORE: Index[int] = Index("supply_before", int)
"""By asset, hour, position and move: the supply before a reason's first flow in an hour."""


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

ISSUED: Entity[tuple[int, int]] = Entity("issued", tuple[int, int], blank=(0, 0))
"""By `world:` account and asset: the last hour in which it issued any, and how much."""
HOLDERS: Entity[tuple[int, ...]] = Entity("holders", tuple[int, ...], blank=())
"""By asset: how many players hold 1, 2 to 3, 4 to 7 and so on."""

BLOCK_POSITIONS = 256
ALL_TIME = 0
ENTITIES = (
    ACCOUNT,
    HELD,
    SUPPLY,
    FLOW,
    HOURLY_FLOW,
    REVERSAL,
    BY_REASON,
    BY_ASSET,
    ISSUED,
    HOLDERS,
    *gains.ENTITIES,
    *settled.ENTITIES,
)


def evolve(state: Draft, transfer: Transfer) -> None:
    position, hour = state.position, state.micros // HOUR_MICROS
    for number, move in enumerate(transfer.moves):
        _mark(state, BY_ASSET, move.asset)
        if move.amount:
            _post(state, move.source, move.asset, -move.amount, number)
            _post(state, move.target, move.asset, move.amount, number)
        if move.source.startswith("world:") or move.target.startswith("world:"):
            _count_flow(state, transfer.reason, move, number, hour)
    _mark(state, BY_REASON, transfer.reason)
    gains.count_gains(state, transfer, hour)
    if transfer.reason == CLAWBACK_REASON and transfer.actor == settled.CLAWING_ACTOR:
        settled.note_step(state, transfer)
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
    before = balances.get(asset, 0)
    balances[asset] = balance = before + change
    if balance < 0 and not is_world(account):
        raise ValueError(f"{account} is overdrawn in {asset}")
    state[ACCOUNT, account] = balances
    state.add(HISTORY, (account, asset, state.position, move), (state.position, move, balance))
    if account.startswith("player:"):
        if before.bit_length() != balance.bit_length():
            _count_holder(state, asset, before.bit_length(), balance.bit_length())
    elif holding := Holding.of(account):
        this = (holding.shown_kind, holding.reference, asset)
        held = [
            each for each in state[HELD, holding.player] if (each.kind, each.reference, each.asset) != this
        ]
        if balance:
            held.append(
                Held(asset=asset, amount=balance, kind=holding.shown_kind, reference=holding.reference)
            )
        state[HELD, holding.player] = held


def _count_holder(state: Draft, asset: str, bits_before: int, bits_after: int) -> None:
    holders = [*state[HOLDERS, asset]]
    holders += [0] * (bits_after - len(holders))
    if bits_before:
        holders[bits_before - 1] -= 1
    if bits_after:
        holders[bits_after - 1] += 1
    state[HOLDERS, asset] = tuple(holders)


def _count_flow(state: Draft, reason: str, move: Moved, number: int, hour: int) -> None:
    """A move between two `world:` accounts neither enters nor leaves, but it does make its asset known."""
    asset = move.asset
    entered = 0 if is_world(move.target) else move.amount
    left = 0 if is_world(move.source) else move.amount
    had_entered, had_left = state[SUPPLY, asset] or (0, 0)
    state[SUPPLY, asset] = (had_entered + entered, had_left + left)
    if entered or left:
        supply = had_entered - had_left
        for flow, key in ((FLOW, (asset, ALL_TIME, reason)), (HOURLY_FLOW, (asset, hour, reason))):
            _, _, had_entered, had_left = state[flow, key]
            state[flow, key] = (key[1], reason, had_entered + entered, had_left + left)
        if not (had_entered or had_left):
            state.add(SUPPLY_BEFORE, (asset, hour, state.position, number), supply)
    if entered:
        subject = (ISSUED, (move.source, asset))
        its_hour, issued = state[subject]
        state[subject] = (hour, issued + entered if its_hour == hour else entered)
