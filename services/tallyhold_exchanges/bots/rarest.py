"""How many draws it takes to get a chest's rarest row. It is worked out, since few runs would see one."""

from collections import deque
from collections.abc import Iterator, Sequence
from math import ceil, log, log1p

from tallyhold_contracts.drops import DropOdds
from tallyhold_contracts.exchanges import Exchange

_MOST_DRAWS_FOLLOWED = 100_000
_ROUNDING = 1e-12


def draws_until(
    row: DropOdds, chest: Exchange, rarities: Sequence[str], shares: Sequence[float]
) -> list[int]:
    """For each of these rising shares of new players, the draws after which so many have had the row."""
    after_each_draw = _lacking(row, chest, rarities)
    draws, lacking, found = 0, 1.0, []
    for share in shares:
        while lacking > 1 - share + _ROUNDING and draws < _MOST_DRAWS_FOLLOWED:
            draws, lacking = draws + 1, next(after_each_draw)
        rest = 0
        if lacking > 1 - share + _ROUNDING:  # By then, pity acts as a steady chance would.
            rest = ceil(log((1 - share) / lacking) / log1p(-row.overall_chance))
        found.append(draws + rest)
    return found


def _lacking(row: DropOdds, chest: Exchange, rarities: Sequence[str]) -> Iterator[float]:
    """After each draw, the share of new players who have not had the row."""
    lacking = 1.0
    while chest.pity is None:
        yield (lacking := lacking * (1 - row.chance))
    hits, count = rarities[rarities.index(chest.pity.rarity) :], chest.pity.draws
    hit = sum(each.chance for each in chest.drops if each.rarity in hits)
    other_hit = hit - row.chance if row.rarity in hits else hit
    other_miss = max(0, 1 - row.chance - other_hit)
    # Those whose count of misses began at each of the last draws. For the earliest, pity decides the next.
    began = deque([0.0] * (count - 1) + [1.0])
    while True:
        pitied = began.popleft() * other_miss ** (count - 1)
        began.append((lacking - pitied) * other_hit + pitied * other_hit / hit)
        yield (lacking := (lacking - pitied) * other_miss + began[-1])
