"""Drop tables: drawing from one, and the odds of doing so (REW-1)."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tallyhold_contracts.items import Rarity
from tallyhold_contracts.rewards import DropOdds
from tallyhold_rewards.settings import PityCount


class Drop(NamedTuple):
    assets: Sequence[str]
    rarity: Rarity | None
    amount: int
    weight: int


class DropTable:
    """A *hit* is a drop that satisfies the pity count, and any other is a *miss*."""

    def __init__(self, drops: Sequence[Drop], pity: PityCount | None, rarities: Sequence[Rarity]) -> None:
        self.drops = drops
        self._rare_enough = rarities[rarities.index(pity.rarity) :] if pity else ()
        self._hits = [drop for drop in drops if drop.rarity in self._rare_enough]
        self.pity = pity if self._hits else None

    def draw(self, times: int, misses: int, chance: Random) -> tuple[Counter[str], int]:
        """What so many draws give, and the misses in a row after them."""
        drawn = Counter[str]()
        for _ in range(times):
            among = self._hits if self.pity and misses + 1 >= self.pity.draws else self.drops
            (drop,) = chance.sample(among, 1, counts=[drop.weight for drop in among])
            drawn[chance.choice(drop.assets)] += drop.amount
            misses = misses + 1 if self._is_miss(drop) else 0
        return drawn, misses

    def odds(self) -> list[DropOdds]:
        total = sum(drop.weight for drop in self.drops)
        hit_factor, miss_factor = self._pity_factors(total)
        return [
            DropOdds(
                assets=list(drop.assets),
                rarity=drop.rarity,
                amount=drop.amount,
                chance=drop.weight / total,
                overall_chance=drop.weight / total * (miss_factor if self._is_miss(drop) else hit_factor),
            )
            for drop in self.drops
        ]

    def _is_miss(self, drop: Drop) -> bool:
        return self.pity is not None and drop.rarity not in self._rare_enough

    def _pity_factors(self, total: int) -> tuple[float, float]:
        """With chance p and a count of n, a hit takes (1 − (1 − p)^n) / p draws on average."""
        hit = sum(drop.weight for drop in self._hits) / total
        if self.pity is None or hit == 1:
            return 1, 1
        overall = hit / (1 - (1 - hit) ** self.pity.draws)
        return overall / hit, max(0, 1 - overall) / (1 - hit)
