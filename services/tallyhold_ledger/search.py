"""Finding transfers: through the index of the narrowest filter, checking the other filters on each."""

from collections.abc import Iterable, Iterator
from itertools import islice

from tallyhold_contracts.ledger import TRANSFER_KEY_SCOPE, GetTransfer, ListTransfers, Transfer
from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.service import Span
from tallyhold_ledger.accounts import LedgerReader, history_prefixes, positions_in
from tallyhold_ledger.state import BLOCK_POSITIONS, BY_ASSET, BY_REASON, BY_REFERENCE, HISTORY, Block
from tallyhold_ledger.transfers import position_in

MAX_TRIED = 5000
"""After so many transfers that fail a filter, a page ends short and its cursor goes on from there."""


async def get_transfer(reader: LedgerReader, query: GetTransfer) -> Transfer:
    position = position_in(query.id)
    transfer = (await reader.events(Transfer, [position])).get(position) if position else None
    if transfer is None or transfer.id != query.id:
        raise NotFound("There is no such transfer.")
    return transfer


async def list_transfers(reader: LedgerReader, query: ListTransfers) -> Page[Transfer]:
    start, stop = await positions_in(reader, query)
    if place := reader.place(query):
        stop = int(place)
    items: list[Transfer] = []
    tried, step = 0, query.limit + 1
    while tried < MAX_TRIED:
        positions = await _candidates(reader, query, start, stop, step)
        if not positions:
            return Page(items=items, next=None)
        transfers = await reader.events(Transfer, positions)
        for position in positions:
            if _passes(transfers[position], query):
                if len(items) == query.limit:
                    return Page(items=items, next=reader.cursor(query, str(stop)))
                items.append(transfers[position])
            stop = position
        tried, step = tried + len(positions), min(2 * step, 1000)
    return Page(items=items, next=reader.cursor(query, str(stop)))


async def _candidates(
    reader: LedgerReader, query: ListTransfers, start: int, stop: int, limit: int
) -> list[int]:
    """Positions from before `stop` back to `start`, newest first."""
    if query.key is not None:
        position = await reader.position_of_key(TRANSFER_KEY_SCOPE, query.key)
        return [position] if position and start <= position < stop else []
    if query.account is not None and query.reference is None:
        prefixes = await history_prefixes(reader, query.account, query.asset)
        lines = await reader.scan(Span(HISTORY, prefixes, (start,), (stop,), descending=True), limit)
        return list(dict.fromkeys(position for position, _, _ in lines))
    if query.reference is not None:
        return await reader.scan(
            Span(BY_REFERENCE, [(query.reference,)], (start,), (stop,), descending=True), limit
        )
    for index, word in ((BY_REASON, query.reason), (BY_ASSET, query.asset)):
        if word is not None:
            span = Span(index, [(word,)], (start - start % BLOCK_POSITIONS,), (stop,), descending=True)
            # The newest block may have nothing before `stop`, and each other has at least one position.
            marked = _positions(await reader.scan(span, limit + 1))
            return list(islice((position for position in marked if start <= position < stop), limit))
    return list(range(stop - 1, start - 1, -1)[:limit])


def _positions(blocks: Iterable[Block]) -> Iterator[int]:
    for first, bits in blocks:
        while bits:
            highest = bits.bit_length() - 1
            yield first + highest
            bits ^= 1 << highest


def _passes(transfer: Transfer, query: ListTransfers) -> bool:
    return (
        query.reason in (None, transfer.reason)
        and query.reference in (None, transfer.reference)
        and any(
            query.asset in (None, move.asset)
            and (query.account is None or (move.amount and query.account in (move.source, move.target)))
            for move in transfer.moves
        )
    )
