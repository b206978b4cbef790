"""How the coins are spread over the players' wallets."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from statistics import median_low

from tallyhold_bots.market import WHOLE_PAGE
from tallyhold_client import AsyncClient
from tallyhold_core.rules.assets import COINS
from tallyhold_simulator.figures import Spread


class WealthGauge:
    """`kinds` is by bot. In a real world, the players whom no bot plays count too, if they have any coins.

    The hunter is no part of the spread, which one loop would make meaningless.
    """

    def __init__(self, operator: AsyncClient, kinds: Mapping[str, str], hunter_id: str) -> None:
        self.spreads: list[Spread] = []
        self.median_by_kind: dict[str, int] = {}
        self._ledger = operator.ledger
        self._kinds = kinds
        self._hunter_id = hunter_id

    async def read(self) -> None:
        coins = dict.fromkeys(self._kinds, 0)
        coins |= {each.player: each.balance async for each in self._ledger.richest(COINS, limit=WHOLE_PAGE)}
        self.spreads.append(spread_of(held for player, held in coins.items() if player != self._hunter_id))
        by_kind: dict[str, list[int]] = defaultdict(list)
        for player, kind in self._kinds.items():
            by_kind[kind].append(coins[player])
        self.median_by_kind = {kind: median_low(wallets) for kind, wallets in by_kind.items()}


def spread_of(wallets: Iterable[int]) -> Spread:
    ranked = sorted(wallets)
    players, below = len(ranked), [0, *accumulate(ranked)]
    total = below[-1]

    def held_by_poorest(tenths: int) -> float:
        """A player at the edge of a tenth is shared between the two."""
        whole, part = divmod(players * tenths, 10)
        return (below[whole] + (ranked[whole] * part / 10 if part else 0)) / (total or 1)

    # The mean difference between two wallets, over twice the mean wallet.
    differences = sum((2 * rank + 1 - players) * coins for rank, coins in enumerate(ranked))
    return Spread(
        players=players,
        poor=ranked[players // 10],
        median=median_low(ranked),
        rich=ranked[players - 1 - players // 10],
        gini=round(differences / (players * total or 1), 3),
        tenths=[round(more - less, 4) for less, more in pairwise(map(held_by_poorest, range(11)))],
    )
