"""The ledger's part in a clawback (OPS-6): finding what was given, and taking it back a step at a time.

A step is one transfer, whose metadata names the stretch of the log that it settles. So what has been
clawed back is itself a fold of the log, and nothing can be taken twice.
"""

import heapq
import zlib
from collections.abc import AsyncIterator, Sequence

from tallyhold_contracts.accounts import HOLDING_PREFIXES, player_account
from tallyhold_contracts.clawbacks import (
    CLAWBACK_REASON,
    ClawbackOrder,
    ClawbackPreview,
    Debtor,
    FindGifts,
    Gift,
    Gifts,
    PreviewClawback,
    Step,
    Stretch,
    TakeBack,
)
from tallyhold_contracts.instances import MAX_INSTANCES
from tallyhold_contracts.ledger import MAX_MOVES, Transfer
from tallyhold_core.service import Context, Decision, State
from tallyhold_ledger.accounts import LedgerReader, positions_in
from tallyhold_ledger.assets import totals_of
from tallyhold_ledger.credits import copies_credited, credits_of
from tallyhold_ledger.owed import Owed
from tallyhold_ledger.refills import as_accrued
from tallyhold_ledger.rules import LedgerRules
from tallyhold_ledger.search import positions_with_reason
from tallyhold_ledger.settled import CLAWED, LAST_STEP, TOUCHED, is_within
from tallyhold_ledger.state import ACCOUNT, REVERSAL
from tallyhold_ledger.transfers import new_refills, new_transfer

TRANSFERS_A_STEP = 512
MAX_PLAYERS_IN_MEMORY = 200_000
LARGEST = 50

_ACCOUNTS_A_LOOK = 1000
_PLAYERS_OWN = (player_account(""), *HOLDING_PREFIXES)


async def locate(reader: LedgerReader, order: ClawbackOrder) -> Stretch:
    await totals_of(reader, order.asset)
    start, stop = await positions_in(reader, order)
    return Stretch(start=start, stop=stop)


async def find_gifts(reader: LedgerReader, query: FindGifts) -> Gifts:
    positions = await positions_with_reason(reader, query.reason, query.start, query.stop, TRANSFERS_A_STEP)
    transfers = await reader.events(Transfer, positions)
    gifts: list[Gift] = []
    players: set[str] = set()
    copies = 0
    for position in positions:
        transfer = transfers[position]
        credits = credits_of(transfer)
        if given := {player: amount for asset, player, _, amount in credits if asset == query.asset}:
            players.update(given)
            instances = copies_credited(transfer, query.asset, given)
            copies += sum(map(len, instances.values()))
            if (len(players) > MAX_MOVES or copies > MAX_INSTANCES) and gifts:
                return Gifts(gifts=gifts, reached=position)
            is_paid_for = any(move.amount and move.source.startswith(_PLAYERS_OWN) for move in transfer.moves)
            gifts.append(
                Gift(
                    transfer=transfer.id,
                    position=position,
                    given=given,
                    is_paid_for=is_paid_for,
                    instances=instances,
                )
            )
    return Gifts(gifts=gifts, reached=positions[-1] + 1 if len(positions) == TRANSFERS_A_STEP else query.stop)


def take_back(state: State, command: TakeBack, context: Context[LedgerRules]) -> Decision:
    asset, (last_start, last_step) = command.asset, state[LAST_STEP, command.clawback]
    if last_step and last_start == command.start:
        return Decision(answer=last_step)
    found = context.ask(FindGifts(**command.model_dump(exclude={"clawback"})))
    owed = Owed(asset)
    for gift in _unsettled(state, found.gifts, command.reason, asset):
        owed.add(gift, gift.given)
    if not owed.amounts:
        return Decision(answer=Step(reached=found.reached))

    accrued = as_accrued(state, context)
    moves = owed.takings(accrued, list(owed.amounts))
    wallets = accrued.each(ACCOUNT, [move.source for move in moves])
    after = {
        move.source: {asset: balances[asset] - move.amount}
        for move, balances in zip(moves, wallets, strict=True)
        if move.amount
    }
    recovered = sum(move.amount for move in moves)
    step = Step(
        players=state.each(TOUCHED, [(command.clawback, move.source) for move in moves]).count(False),
        recovered=recovered,
        shortfall=owed.amounts.total() - recovered,
        reached=found.reached,
    )
    metadata = {"reason": command.reason, "start": command.start, **step.model_dump()}
    accruals, context = new_refills(state, after, context)
    transfer = new_transfer(context, CLAWBACK_REASON, moves, command.clawback, metadata, None, after)
    return Decision([*accruals, transfer], answer=step)


async def preview(reader: LedgerReader, query: PreviewClawback) -> ClawbackPreview:
    """With too many players to hold at once, it goes through the stretch again for each share of them."""
    stretch = await locate(reader, query)
    players = given = recovered = transfers = paid_for = 0
    largest: list[Debtor] = []
    shares = [(0, 1)]
    while shares:
        share, of = shares.pop()
        owed, transfers, paid_for = await _owed(reader, query, stretch, share, of)
        if len(owed.amounts) > MAX_PLAYERS_IN_MEMORY:
            shares += [(share, 2 * of), (share + of, 2 * of)]
            continue
        async for debtors in _debtors(reader, owed):
            recovered += sum(debtor.recovered for debtor in debtors)
            largest = heapq.nsmallest(LARGEST, largest + debtors, key=lambda each: (-each.given, each.player))
        players, given = players + len(owed.amounts), given + owed.amounts.total()
    return ClawbackPreview(
        players=players,
        recovered=recovered,
        shortfall=given - recovered,
        transfers=transfers,
        paid_for=paid_for,
        largest=largest,
    )


async def _owed(
    reader: LedgerReader, order: ClawbackOrder, stretch: Stretch, share: int, of: int
) -> tuple[Owed, int, int]:
    """What one share of the players owes, and the counts of all transfers and of those paid for.

    It gives up at too many players.
    """
    owed, transfers, paid_for, start = Owed(order.asset), 0, 0, stretch.start
    while start < stretch.stop and len(owed.amounts) <= MAX_PLAYERS_IN_MEMORY:
        query = FindGifts(reason=order.reason, asset=order.asset, start=start, stop=stretch.stop)
        found = await find_gifts(reader, query)
        for gift in await _unsettled_now(reader, found.gifts, order):
            transfers += 1
            paid_for += gift.is_paid_for
            owed.add(gift, (player for player in gift.given if zlib.crc32(player.encode()) % of == share))
        start = found.reached
    return owed, transfers, paid_for


async def _debtors(reader: LedgerReader, owed: Owed) -> AsyncIterator[list[Debtor]]:
    async def among(players: list[str]) -> list[Debtor]:
        moves = await reader.look(lambda state, context: owed.takings(as_accrued(state, context), players))
        return [
            Debtor(player=player, given=owed.amounts[player], recovered=move.amount)
            for player, move in zip(players, moves, strict=True)
        ]

    everyone = list(owed.amounts)
    for first in range(0, len(everyone), _ACCOUNTS_A_LOOK):
        yield await among(everyone[first : first + _ACCOUNTS_A_LOOK])


async def _unsettled_now(reader: LedgerReader, gifts: Sequence[Gift], order: ClawbackOrder) -> list[Gift]:
    return await reader.look(lambda state, _: _unsettled(state, gifts, order.reason, order.asset))


def _unsettled(state: State, gifts: Sequence[Gift], reason: str, asset: str) -> list[Gift]:
    """Those that were neither reversed nor clawed back."""
    clawed, reversals = (
        state[CLAWED, (asset, reason)],
        state.each(REVERSAL, [gift.transfer for gift in gifts]),
    )
    return [
        gift
        for gift, reversal in zip(gifts, reversals, strict=True)
        if reversal is None and not is_within(gift.position, clawed)
    ]
