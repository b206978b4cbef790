"""Drop tables: drawing from one, and the odds of doing so (REW-1, EXC-2)."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from operator import truediv
from random import Random
from typing import NamedTuple, TypeVar

from tallyhold_contracts.drops import DropOdds, Pity
from tallyhold_contracts.items import Rarity
from tallyhold_core.rules.world import WorldRules

UNTOLD = {
    "already_owned": "You have just come by an item that this can give. Try again.",
    "balance_limit": "Your wallet may have no room for what this gives.",
    "cap_reached": "No more of what this gives can be issued in this hour.",
}
"""What to say in place of the ledger's refusals that would name what was drawn: see `Payment.untold`."""

_MOST_EXACT_DRAWS = 1000
"""The exact power of a longer pity count would have too many digits to work with."""

N = TypeVar("N", float, Fraction)


class Drop(NamedTuple):
    """A row of a table. It gives one of its `assets`, each as likely as the others."""

    assets: Sequence[str]
    rarity: Rarity | None
    amount: int
    weight: int


class PityRule(NamedTuple):
    """One of these rarities, of which the first is the lowest, comes at least once in so many draws."""

    rarities: Sequence[Rarity]
    draws: int


class DropTable:
    """A *hit* is a drop that satisfies the pity count, and any other is a *miss*.

    `unique` are those of its assets that a player can own only once.
    """

    def __init__(self, drops: Sequence[Drop], pity: PityRule | None, unique: frozenset[str]) -> None:
        self.drops = drops
        self.unique = unique
        self._hits = [drop for drop in drops if pity and drop.rarity in pity.rarities]
        self.pity = pity if self._hits else None

    @cached_property
    def assets(self) -> Sequence[str]:
        """All that it can give."""
        return tuple(dict.fromkeys(asset for drop in self.drops for asset in drop.assets))

    def without(self, assets: Collection[str]) -> "DropTable":
        """For a player who cannot take these. A row keeps its weight while it has anything left to give."""
        if not assets:
            return self
        rows = (
            row._replace(assets=[each for each in row.assets if each not in assets]) for row in self.drops
        )
        return DropTable([row for row in rows if row.assets], self.pity, self.unique.difference(assets))

    def can_give(self, draws: int) -> bool:
        """Only a table of unique items alone runs out."""
        return len(self.unique) >= draws or any(not self.unique.issuperset(row.assets) for row in self.drops)

    def most_of(self, assets: frozenset[str]) -> int:
        """The most of these that one draw can give."""
        return max(
            (row.amount for row in self.drops if assets and not assets.isdisjoint(row.assets)), default=0
        )

    def draw(self, chances: Iterable[Random], misses: int) -> tuple[Counter[str], int]:
        """What a draw with each of `chances` gives, and the misses in a row after them."""
        table, drawn = self, Counter[str]()
        for chance in chances:
            among = table._hits if table.pity and misses + 1 >= table.pity.draws else table.drops
            if not among:
                break
            (drop,) = chance.sample(among, 1, counts=[drop.weight for drop in among])
            asset = chance.choice(drop.assets)
            drawn[asset] += drop.amount
            misses = misses + 1 if table._is_miss(drop) else 0
            if asset in table.unique:
                table = table.without({asset})
        return drawn, misses

    @cached_property
    def shares(self) -> Sequence[Fraction]:
        """Each row's share of many draws, with those that pity decides."""
        if self.pity and self.pity.draws > _MOST_EXACT_DRAWS:
            return [Fraction(share) for share in self._shares(truediv)]
        return self._shares(Fraction)

    def odds(self) -> list[DropOdds]:
        total = sum(drop.weight for drop in self.drops)
        return [
            DropOdds(
                assets=list(drop.assets),
                rarity=drop.rarity,
                amount=drop.amount,
                chance=drop.weight / total,
                overall_chance=share,
            )
            for drop, share in zip(self.drops, self._shares(truediv), strict=True)
        ]

    def pity_after(self, misses: int) -> Pity | None:
        if self.pity is None:
            return None
        rarities, draws = self.pity
        return Pity(rarity=rarities[0], draws=draws, within=max(1, draws - misses))

    def described(self, draws: int, world: WorldRules) -> str:
        """For `rules check`."""
        rows = (
            world.shown(row.amount, row.assets[0]) if len(row.assets) == 1 else f"{row.amount} {row.rarity}"
            for row in self.drops
        )
        return f"{draws} drawn of: {'; '.join(rows)}"

    def _is_miss(self, drop: Drop) -> bool:
        return self.pity is not None and drop.rarity not in self.pity.rarities

    def _shares(self, ratio: Callable[[int, int], N]) -> list[N]:
        """With chance p and a count of n, a hit takes (1 − (1 − p)^n) / p draws on average."""
        total = sum(drop.weight for drop in self.drops)
        of_hits = of_misses = ratio(1, 1)
        if self.pity and (hit := ratio(sum(drop.weight for drop in self._hits), total)) != 1:
            overall = hit / (1 - (1 - hit) ** self.pity.draws)
            of_hits, of_misses = overall / hit, max(ratio(0, 1), 1 - overall) / (1 - hit)
        return [
            ratio(row.weight, total) * (of_misses if self._is_miss(row) else of_hits) for row in self.drops
        ]
