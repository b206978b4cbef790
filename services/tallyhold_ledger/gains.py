"""Running tallies of what players receive, from which the top gainers of any period are read (OPS-5).

A row for each player and hour would slow every transfer. Instead a transfer only joins a short list. Every
few thousand positions the list is added up into the hour's boards, and when the hour ends those are added
to the boards of its day, its 32 days and all time. A board keeps its largest 1,000, and how much was cut.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tallyhold_contracts.accounts import HOLDING_PREFIXES, Holding, player_account
from tallyhold_contracts.ledger import Transfer
from tallyhold_core.service import Draft, Entity, Index

BOARD_PLAYERS = 1000
MAX_REASONS = 50
OTHER_REASONS = "(other)"
SPANS_HOURS = (24 * 32, 24)
RECENT_HOURS = 32
EVER = (0, 0)
"""In place of a span and its first hour."""
NOW = "now"

_LIST_POSITIONS = 64
_LISTS = 64

Credit = tuple[str, str, str, int]
"""Asset, player, reason and amount."""
Reasons = dict[str, int]


class Board(NamedTuple):
    """By player. Nobody gained more than `margin` above what it says of them."""

    gained: dict[str, int]
    reasons: dict[str, Reasons]
    margin: int = 0


EMPTY = Board({}, {})

LATEST: Entity[tuple[int, tuple[Credit, ...]]] = Entity(
    "latest_gains", tuple[int, tuple[Credit, ...]], blank=(0, ())
)
"""The hour of the last transfer, and the newest credits."""
LISTS: Entity[tuple[tuple[Credit, ...], ...]] = Entity("gain_lists", tuple[tuple[Credit, ...], ...], blank=())
"""The credits before those. Short lists keep the copy that each transfer makes short."""
THIS_HOUR: Entity[dict[str, Board]] = Entity("hour_gains", dict[str, Board], blank={})
"""The credits before those, by asset. All three are under `NOW`."""
BOARD: Entity[Board] = Entity("gains", Board, blank=EMPTY)
"""The hours that have ended, by asset, span and its first hour."""
HOURS: Index[Board] = Index("hourly_gains", Board)
"""By asset and hour. As entities, they would gather in memory."""
RECENT: Entity[tuple[int, Board]] = Entity("recent_gains", tuple[int, Board], blank=(0, EMPTY))
"""The latest of those again, since they are read most: a ring, by asset and the hour's remainder."""
FIRST_HOUR: Entity[int | None] = Entity("first_hour", int | None, blank=None)

ENTITIES = (LATEST, LISTS, THIS_HOUR, BOARD, RECENT, FIRST_HOUR)


def credits_of(transfer: Transfer) -> tuple[Credit, ...]:
    """What each player was left with by a transfer, such as a price less its commission.

    What comes back from a player's own escrow or equipment is no gain.
    """
    moves = transfer.moves
    if len(moves) == 1 and not moves[0].source.startswith(HOLDING_PREFIXES):
        (move,) = moves
        gives = move.amount and move.target.startswith("player:")
        return ((move.asset, move.target[7:], transfer.reason, move.amount),) if gives else ()
    net: dict[tuple[str, str], int] = defaultdict(int)
    for move in moves:
        net[move.asset, _owner(move.source)] -= move.amount
        net[move.asset, _owner(move.target)] += move.amount
    return tuple(
        (asset, owner[7:], transfer.reason, amount)
        for (asset, owner), amount in net.items()
        if amount > 0 and owner.startswith("player:")
    )


def is_held_for(player: str, account: str) -> bool:
    return _owner(account) == player_account(player)


def _owner(account: str) -> str:
    holding = Holding.of(account)
    return player_account(holding.player) if holding else account


def count_gains(state: Draft, transfer: Transfer, hour: int) -> None:
    last_hour, latest = state[LATEST, NOW]
    if hour != last_hour or state.position == 1:
        _end_hour(state, last_hour, latest, hour)
        latest = ()
    latest += credits_of(transfer)
    if not state.position % _LIST_POSITIONS:
        lists, latest = (*state[LISTS, NOW], latest), ()
        if len(lists) >= _LISTS or sum(map(len, lists)) >= _LISTS * _LIST_POSITIONS:
            state[THIS_HOUR, NOW], lists = _with_credits(state[THIS_HOUR, NOW], lists), ()
        state[LISTS, NOW] = lists
    state[LATEST, NOW] = (hour, latest)


def _end_hour(state: Draft, hour: int, latest: tuple[Credit, ...], next_hour: int) -> None:
    if state[FIRST_HOUR, NOW] is None:
        state[FIRST_HOUR, NOW] = next_hour
    boards = _with_credits(state[THIS_HOUR, NOW], (*state[LISTS, NOW], latest))
    spans = [EVER, *((span, hour - hour % span) for span in SPANS_HOURS)]
    keys = [(asset, *span) for asset in boards for span in spans]
    for key, board in zip(keys, state.each(BOARD, keys), strict=True):
        state[BOARD, key] = merged([board, boards[key[0]]])
    state.each(RECENT, [(asset, hour % RECENT_HOURS) for asset in boards])  # Loads them all at once.
    for asset, board in boards.items():
        state[RECENT, (asset, hour % RECENT_HOURS)] = (hour, board)
        state.add(HOURS, (asset, hour), board)
    state[THIS_HOUR, NOW], state[LISTS, NOW] = {}, ()


def _with_credits(boards: dict[str, Board], lists: Iterable[Iterable[Credit]]) -> dict[str, Board]:
    added = boards_of(credit for credits in lists for credit in credits)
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
    """The fewest spans and single hours that make up the hours from `start` to before `stop`."""
    while start < stop:
        span = next((span for span in SPANS_HOURS if not start % span and start + span <= stop), 1)
        yield span, start
        start += span
