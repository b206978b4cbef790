"""Where in the log the transfers are that have a reason, an asset or a reference."""

from collections import defaultdict

from tallyhold_core.service import Entity, Index, Projection, Tables
from tallyhold_ledger.projections.postings import Posting, Postings

BLOCK_POSITIONS = 256

Block = tuple[int, int]
"""Some of the positions in a stretch of the log: its first position, and a bit for each from there."""

BY_REASON: Entity[Block] = Entity("by_reason", Block, blank=(0, 0))
BY_ASSET: Entity[Block] = Entity("by_asset", Block, blank=(0, 0))
"""By reason or asset, and block. Most transfers share a few of each, so a row for each would be a waste."""
BY_REFERENCE: Index[int] = Index("by_reference", int)
"""Positions, by reference and position."""


def _project(tables: Tables, postings: Postings) -> None:
    reasons, assets = defaultdict[tuple[str, int], int](int), defaultdict[tuple[str, int], int](int)
    for position, _, transfer in postings:
        offset = position % BLOCK_POSITIONS
        first, bit = position - offset, 1 << offset
        reasons[transfer.reason, first] |= bit
        for move in transfer.moves:
            assets[move.asset, first] |= bit
        if transfer.reference is not None:
            tables.add(BY_REFERENCE, (transfer.reference, position), position)

    for blocks, marked in ((BY_REASON, reasons), (BY_ASSET, assets)):
        for (key, bits), (_, earlier) in zip(marked.items(), tables.each(blocks, marked), strict=True):
            tables[blocks, key] = (key[1], earlier | bits)


POSITIONS = Projection("positions", [Posting], [BY_REASON, BY_ASSET, BY_REFERENCE], _project)
