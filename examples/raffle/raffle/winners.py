"""The list of past winners. No decision reads it, so it is a projection."""

from collections.abc import Sequence

from raffle.messages import ListWinners, WinnerDrawn
from raffle.rules import Rules
from tallyhold_contracts.messages import Page
from tallyhold_core.service import Index, Logged, Projection, Reader, Span, Tables

WINNERS = Index[WinnerDrawn]("winners", WinnerDrawn)


def project(tables: Tables, batch: Sequence[Logged[WinnerDrawn]]) -> None:
    for logged in batch:
        tables.add(WINNERS, (logged.position,), logged.event)


PROJECTION = Projection("winners", [WinnerDrawn], [WINNERS], project)


async def list_winners(reader: Reader[Rules], query: ListWinners) -> Page[WinnerDrawn]:
    found = await reader.page(Span(WINNERS, descending=True), query)
    return found.page(found.rows)
