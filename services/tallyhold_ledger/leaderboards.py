"""Who holds most of an asset (LED-13), and how much of that a player may see (WLD-7)."""

import asyncio
from collections.abc import Sequence

from tallyhold_contracts.ledger import ListRichest, Rank
from tallyhold_contracts.messages import Page
from tallyhold_contracts.players import GetStanding
from tallyhold_contracts.refusals import Forbidden, Unavailable
from tallyhold_core.service import Span
from tallyhold_ledger.accounts import LedgerReader
from tallyhold_ledger.assets import totals_of
from tallyhold_ledger.projections.wealth import RICHEST

_MAX_READS = 10
"""For one page. If frozen players fill them all, it is short and yet not the last."""


async def list_richest(reader: LedgerReader, query: ListRichest) -> Page[Rank]:
    if reader.actor.role != "player":
        return await _with_frozen_marked(reader, query)
    if query.asset not in await reader.look(lambda _, context: context.rules.world.leaderboards):
        raise Forbidden(f"This game has no leaderboard of {query.asset}.", asset=query.asset)
    return await _without_frozen(reader, query)


async def _with_frozen_marked(reader: LedgerReader, query: ListRichest) -> Page[Rank]:
    await totals_of(reader, query.asset)
    found = await reader.page(Span(RICHEST, [(query.asset,)]), query)
    frozen: Sequence[bool | None]
    try:
        frozen = await _frozen(reader, found.rows)
    except Unavailable:
        frozen = [None] * len(found.rows)
    ranked = enumerate(zip(found.rows, frozen, strict=True), found.skipped + 1)
    return found.page(
        [Rank(rank=rank, player=row[0], balance=row[1], frozen=mark) for rank, (row, mark) in ranked]
    )


async def _without_frozen(reader: LedgerReader, query: ListRichest) -> Page[Rank]:
    """Ranks close up over those who are left out, so the cursor holds the last rank as well."""
    last_rank, _, inner = (reader.place(query) or "0 ").partition(" ")
    cursor, shown = inner or None, list[tuple[str, int]]()
    for _ in range(_MAX_READS):
        rest = query.model_copy(update={"cursor": cursor, "limit": query.limit - len(shown)})
        found = await reader.page(Span(RICHEST, [(query.asset,)]), rest)
        frozen = await _frozen(reader, found.rows)
        shown += [row for row, is_frozen in zip(found.rows, frozen, strict=True) if not is_frozen]
        if (cursor := found.next) is None or len(shown) == query.limit:
            break
    ranked = enumerate(shown, int(last_rank) + 1)
    return Page(
        items=[
            Rank(rank=rank, player=player, balance=balance, frozen=False)
            for rank, (player, balance) in ranked
        ],
        next=cursor and reader.cursor(query, f"{int(last_rank) + len(shown)} {cursor}"),
    )


async def _frozen(reader: LedgerReader, rows: Sequence[tuple[str, int]]) -> list[bool]:
    standings = await asyncio.gather(*(reader.ask(GetStanding(player=player)) for player, _ in rows))
    return [standing.frozen for standing in standings]
