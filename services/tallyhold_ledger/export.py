"""What an operator takes away from the log: its head, and a search as CSV."""

from contextlib import aclosing

from tallyhold_contracts.economy import Export, ExportTransfers, GetLedgerHead, LedgerHead
from tallyhold_core.transfer_csv import HEADER, csv_of
from tallyhold_ledger.accounts import LedgerReader
from tallyhold_ledger.search import matching

MAX_CHARACTERS = 2 * 2**20


async def get_head(reader: LedgerReader, _query: GetLedgerHead) -> LedgerHead:
    head = await reader.head()
    return LedgerHead(position=head.position, hash=head.hash.hex())


async def export_transfers(reader: LedgerReader, query: ExportTransfers) -> Export:
    place = reader.place(query)
    parts: list[str] = []
    size, cursor = 0, None
    async with aclosing(matching(reader, query, place, query.limit)) as found:
        async for its_place, transfer in found:
            if transfer is None or len(parts) == query.limit or size >= MAX_CHARACTERS:
                cursor = reader.cursor(query, its_place)
                break
            parts.append(csv_of(transfer.model_dump(mode="json")))
            size += len(parts[-1])
    return Export(csv=("" if place else HEADER) + "".join(parts), transfers=len(parts), next=cursor)
