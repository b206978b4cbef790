"""Who gained most of an asset, and where a player's gains went next (OPS-5)."""

import heapq
from collections import Counter
from datetime import datetime

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.economy import Destination, Gainer, Gainers, GainsTrace, ListGainers, TraceGains
from tallyhold_core.service import State
from tallyhold_ledger.accounts import LedgerReader, cursor_at, place_in, positions_in
from tallyhold_ledger.assets import totals_of
from tallyhold_ledger.credits import credits_of, is_held_for
from tallyhold_ledger.hours import hour_from, hour_key, start_of
from tallyhold_ledger.projections import gains, history
from tallyhold_ledger.projections.gains import BOARD, EMPTY, EVER, HOURS, LATEST, NOW, THIS_HOUR, Board
from tallyhold_ledger.projections.postings import Posting
from tallyhold_ledger.refills import as_accrued
from tallyhold_ledger.state import ACCOUNT

MAX_READ = 200
"""Part of an hour is read from the log if it has no more transfers than this. Else the whole hour counts."""


async def list_gainers(reader: LedgerReader, query: ListGainers) -> Gainers:
    await totals_of(reader, query.asset)
    since, until, parts = await _cut_to_hours(reader, query.since, query.until)
    start, stop = hour_from(since) if since else None, hour_key(until) if until else None
    boards = await reader.look(lambda state, _: _boards(state, query.asset, start, stop))
    transfers = await reader.events(Posting, parts) if parts else {}
    credits = (credit for transfer in transfers.values() for credit in credits_of(transfer))
    boards.append(gains.boards_of(credits).get(query.asset, EMPTY))

    totals, skipped = gains.totals_of(boards), int(reader.place(query) or 0)
    end = skipped + query.limit
    least = min(heapq.nlargest(end, totals.values()), default=0)
    ranked = sorted((-gained, player) for player, gained in totals.items() if gained >= least)[skipped:end]
    return Gainers(
        items=[
            Gainer(player=player, gained=-less, reasons=gains.largest_first(gains.reasons_of(player, boards)))
            for less, player in ranked
        ],
        next=reader.cursor(query, str(end)) if len(totals) > end else None,
        since=since,
        until=until,
        margin=sum(board.margin for board in boards),
    )


async def trace_gains(reader: LedgerReader, query: TraceGains) -> GainsTrace:
    await totals_of(reader, query.asset)
    account, (start, stop) = player_account(query.player), await positions_in(reader, query)
    first = place_in(reader, query) or (start, 0)
    lines = await history.oldest_lines(reader, account, query.asset, first, stop, query.limit + 1)
    cursor = cursor_at(reader, query, lines.pop()[:2]) if len(lines) > query.limit else None
    transfers = await reader.events(Posting, list({position for position, _, _ in lines}))
    net = {position: _net_moves(each, query.player, query.asset) for position, each in transfers.items()}
    reasons, paid, returned = Counter[str](), Counter[tuple[str, str]](), Counter[str]()
    for position, number, _ in lines:
        reason, move = transfers[position].reason, transfers[position].moves[number]
        if not (amount := net[position].get(number, move.amount)):
            continue
        if move.source == account:
            paid[move.target, reason] += amount
        elif is_held_for(query.player, move.source):
            returned[move.source] += amount
        else:
            reasons[reason] += amount
    return GainsTrace(
        player=query.player,
        gained=reasons.total(),
        reasons=gains.largest_first(reasons),
        spent=paid.total(),
        destinations=[
            Destination(account=target, reason=reason, amount=amount)
            for (target, reason), amount in paid.most_common()
        ],
        returned=gains.largest_first(returned),
        balance=await reader.look(
            lambda state, context: as_accrued(state, context)[ACCOUNT, account].get(query.asset, 0)
        ),
        next=cursor,
    )


def _net_moves(transfer: Posting, player: str, asset: str) -> dict[int, int]:
    """By move, what is left of a player's dealings with others once those in and out have cancelled.

    So a sale counts as its price less the commission, as it does among the gainers and in a clawback.
    """
    account = player_account(player)
    moves = {number: move for number, move in enumerate(transfer.moves) if move.asset == asset}
    sides = (
        {n: m.amount for n, m in moves.items() if m.target == account and not is_held_for(player, m.source)},
        {n: m.amount for n, m in moves.items() if m.source == account and not is_held_for(player, m.target)},
    )
    both_ways, net = min(sum(side.values()) for side in sides), {}
    for side in sides:
        to_cancel = both_ways
        for number, amount in side.items():
            net[number] = max(amount - to_cancel, 0)
            to_cancel -= amount - net[number]
    return net


async def _cut_to_hours(
    reader: LedgerReader, since: datetime | None, until: datetime | None
) -> tuple[datetime | None, datetime | None, list[int]]:
    """The period that can be answered, and the positions in it that lie outside its whole hours."""
    if since and until and since >= until:
        return since, until, []
    parts: set[int] = set()
    if since and since != start_of(hour_key(since)):
        end_of_hour = start_of(hour_from(since))
        part = range(
            await reader.position_at(since), await reader.position_at(min(end_of_hour, until or end_of_hour))
        )
        if len(part) <= MAX_READ:
            parts.update(part)
        else:
            since = start_of(hour_key(since))
    if until and until != (start_of_hour := start_of(hour_key(until))):
        first = await reader.position_at(max(start_of_hour, since or start_of_hour))
        part = range(first, await reader.position_at(until))
        if len(part) <= MAX_READ:
            parts.update(part)
        else:
            until = start_of(hour_from(until))
    return since, until, sorted(parts)


def _boards(state: State, asset: str, start: int | None, stop: int | None) -> list[Board]:
    """Those of the hours from `start` to before `stop`."""
    if (hours := state[HOURS, NOW]) is None:
        return []
    first, last = hours
    start = first if start is None else max(start, first)
    stop = last + 1 if stop is None else min(stop, last + 1)
    spans = [EVER] if start == first and stop >= last else gains.spans_over(start, min(stop, last))
    boards = state.each(BOARD, [(asset, *span) for span in spans])
    if start <= last < stop:
        credits = (credit for credit in state[LATEST, NOW] if credit[0] == asset)
        boards += [state[THIS_HOUR, NOW].get(asset, EMPTY), gains.boards_of(credits).get(asset, EMPTY)]
    return boards
