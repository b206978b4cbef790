"""Running tallies of what players receive, from which the top gainers of any period are read (OPS-5).

A row for each player and hour would be as large as the log. Instead credits join a list. Every few thousand
are added up into the hour's boards, and when the hour ends those are added to the boards of its day, its
32 days and all time. A board keeps its largest 1,000, and how much was cut.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tallyhold_core.service import Entity, Projection, Tables
from tallyhold_ledger.credits import Credit, credits_of
from tallyhold_ledger.hours import HOUR_MICROS
from tallyhold_ledger.projections.postings import Posting, Postings

BOARD_PLAYERS = 1000
MAX_REASONS = 50
OTHER_REASONS = "(other)"
SPANS_HOURS = (24 * 32, 24, 1)
EVER = (0, 0)
"""In place of a span and its first hour."""
NOW = "now"

_LISTED_CREDITS = 4096

Reasons = dict[str, int]


class Board(NamedTuple):
    """By player. Nobody gained more than `margin` above what it says of them."""

    gained: dict[str, int]
    reasons: dict[str, Reasons]
    margin: int = 0


EMPTY = Board({}, {})

HOURS: Entity[tuple[int, int] | None] = Entity("hours", tuple[int, int] | None, blank=None)
"""The hours of the first transfer and the last."""
LATEST: Entity[list[Credit]] = Entity("latest", list[Credit], blank=[])
"""The newest credits."""
THIS_HOUR: Entity[dict[str, Board]] = Entity("this_hour", dict[str, Board], blank={})
"""The hour's credits before those, by asset. All three are under `NOW`."""
BOARD: Entity[Board] = Entity("board", Board, blank=EMPTY)
"""The hours that have ended, by asset, span and its first hour."""


def _project(tables: Tables, postings: Postings) -> None:
    first, last = tables[HOURS, NOW] or (postings[0].micros // HOUR_MICROS,) * 2
    latest = tables[LATEST, NOW].copy()
    for _, micros, transfer in postings:
        if (hour := micros // HOUR_MICROS) != last:
            _end_hour(tables, last, _with_credits(tables[THIS_HOUR, NOW], latest))
            last, latest = hour, []
        latest += credits_of(transfer)
        if len(latest) >= _LISTED_CREDITS:
            tables[THIS_HOUR, NOW], latest = _with_credits(tables[THIS_HOUR, NOW], latest), []
    tables[HOURS, NOW], tables[LATEST, NOW] = (first, last), latest


GAINS = Projection("gains", [Posting], [HOURS, LATEST, THIS_HOUR, BOARD], _project)


def _end_hour(tables: Tables, hour: int, boards: dict[str, Board]) -> None:
    spans = [EVER, *((span, hour - hour % span) for span in SPANS_HOURS)]
    keys = [(asset, *span) for asset in boards for span in spans]
    for key, board in zip(keys, tables.each(BOARD, keys), strict=True):
        tables[BOARD, key] = merged([board, boards[key[0]]])
    tables[THIS_HOUR, NOW] = {}


def _with_credits(boards: dict[str, Board], credits: Iterable[Credit]) -> dict[str, Board]:
    added = boards_of(credits)
    return boards | {asset: merged([boards.get(asset, EMPTY), new]) for asset, new in added.items()}


def boards_of(credits: Iterable[Credit]) -> dict[str, Board]:
    """By asset."""
    boards: dict[str, Board] = defaultdict(lambda: Board({}, {}))
    for asset, player, reason, amount in credits:
        gained, reasons, _ = boards[asset]
        if player in gained:
            gained[player] += amount
            reasons[player][reason] = reasons[player].get(reason, 0) + amount
        else:
            gained[player], reasons[player] = amount, {reason: amount}
    return dict(boards)


def merged(boards: Sequence[Board]) -> Board:
    """The largest of them all that fit on a board."""
    gained, margin = totals_of(boards), sum(board.margin for board in boards)
    if len(gained) > BOARD_PLAYERS:
        ranked = sorted(gained, key=gained.__getitem__, reverse=True)
        margin += gained[ranked[BOARD_PLAYERS]]
        gained = {player: gained[player] for player in ranked[:BOARD_PLAYERS]}
    return Board(gained, {player: reasons_of(player, boards) for player in gained}, margin)


def totals_of(boards: Sequence[Board]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for board in boards:
        twice = {player: totals[player] + board.gained[player] for player in totals.keys() & board.gained}
        totals |= board.gained
        totals |= twice
    return totals


def reasons_of(player: str, boards: Sequence[Board]) -> Reasons:
    total: Reasons = {}
    for board in boards:
        if reasons := board.reasons.get(player):
            total = _added(total, reasons) if total else reasons
    return total if len(total) <= MAX_REASONS else _with_the_least_as_one(total)


def largest_first(amounts: dict[str, int]) -> dict[str, int]:
    return dict(sorted(amounts.items(), key=lambda each: (-each[1], each[0])))


def _added(some: Reasons, more: Reasons) -> Reasons:
    return some | {reason: some.get(reason, 0) + amount for reason, amount in more.items()}


def _with_the_least_as_one(reasons: Reasons) -> Reasons:
    ranked = list(largest_first(reasons).items())
    rest = sum(amount for _, amount in ranked[MAX_REASONS - 1 :])
    return _added(dict(ranked[: MAX_REASONS - 1]), {OTHER_REASONS: rest})


def spans_over(start: int, stop: int) -> Iterator[tuple[int, int]]:
    """The fewest spans that make up the hours from `start` to before `stop`."""
    while start < stop:
        span = next(span for span in SPANS_HOURS if not start % span and start + span <= stop)
        yield span, start
        start += span
