"""The draw: which guilds share a battlefield (LEA-4 to LEA-6). It has no chance in it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tallyhold_contracts.league import League
from tallyhold_core.rounding import divided_up
from tallyhold_league.points import league_of
from tallyhold_league.rules import LeagueRules


class Entrant(NamedTuple):
    id: str
    points: int


class Draw(NamedTuple):
    """Each list is in the order of the draw."""

    battlefields: list[list[Entrant]]
    sitting_out: list[Entrant]


def draw(guilds: Iterable[Entrant], rules: LeagueRules) -> Draw:
    """`guilds` come oldest first, and the sort keeps that order among equal points."""
    order = sorted(guilds, key=lambda guild: -guild.points)
    sizes = rules.sizes
    starts = list(_pool_starts([league_of(guild.points, rules) for guild in order], sizes))
    end = len(order)
    # The last pool has nobody to pull up, so it joins the one above.
    while len(starts) > 1 and not _can_be_cut(end - starts[-1], sizes):
        starts.pop()
    # Then only a whole world can be left that no cut fits.
    while end and not _can_be_cut(end - starts[-1], sizes):
        end -= 1
    battlefields = [
        battlefield
        for start, stop in pairwise([*starts, end])
        for battlefield in _cut(order[start:stop], sizes)
    ]
    return Draw(battlefields, order[end:])


def _pool_starts(leagues: Sequence[League], sizes: range) -> Iterator[int]:
    """A pool takes the rest of a league, and then pulls up guilds until it can be cut."""
    start = None
    for place, league in enumerate(leagues):
        if start is None or (league != leagues[start] and _can_be_cut(place - start, sizes)):
            start = place
            yield start


def _fewest_battlefields(guilds: int, sizes: range) -> int:
    return divided_up(guilds, sizes[-1])


def _can_be_cut(guilds: int, sizes: range) -> bool:
    return _fewest_battlefields(guilds, sizes) * sizes[0] <= guilds


def _cut(pool: list[Entrant], sizes: range) -> Iterator[list[Entrant]]:
    """As even as can be, larger ones first."""
    start = 0
    for left in range(_fewest_battlefields(len(pool), sizes), 0, -1):
        size = divided_up(len(pool) - start, left)
        yield pool[start : start + size]
        start += size
