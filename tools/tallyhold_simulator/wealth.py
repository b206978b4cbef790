"""How the main currency is spread over the players' wallets."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate, pairwise
from statistics import median_low

from tallyhold_client import AsyncClient
from tallyhold_simulator.figures import Spread
from tallyhold_simulator.market import WHOLE_PAGE
from tallyhold_simulator.money import Amount, Money


class WealthGauge:
    """`kinds` is by bot. In a real world, the players whom no bot plays count too, if they have any money.

    The hunter is no part of the spread, which one loop would make meaningless.
    """

    def __init__(self, operator: AsyncClient, money: Money, kinds: Mapping[str, str], hunter_id: str) -> None:
        self.spreads: list[Spread] = []
        self.median_by_kind: dict[str, Amount] = {}
        self._ledger = operator.ledger
        self._money = money
        self._kinds = kinds
        self._hunter_id = hunter_id

    async def read(self) -> None:
        balances = dict.fromkeys(self._kinds, 0)
        richest, written = self._ledger.richest(self._money.name, limit=WHOLE_PAGE), self._money.written
        balances |= {each.player: each.balance async for each in richest}
        counted = (held for player, held in balances.items() if player != self._hunter_id)
        self.spreads.append(spread_of(counted, written))
        by_kind: dict[str, list[int]] = defaultdict(list)
        for player, kind in self._kinds.items():
            by_kind[kind].append(balances[player])
        self.median_by_kind = {kind: written(median_low(wallets)) for kind, wallets in by_kind.items()}


def spread_of(wallets: Iterable[int], written: Callable[[int], Amount] = int) -> Spread:
    ranked = sorted(wallets)
    players, below = len(ranked), [0, *accumulate(ranked)]
    total = below[-1]

    def held_by_poorest(tenths: int) -> float:
        """A player at the edge of a tenth is shared between the two."""
        whole, part = divmod(players * tenths, 10)
        return (below[whole] + (ranked[whole] * part / 10 if part else 0)) / (total or 1)

    # The mean difference between two wallets, over twice the mean wallet.
    differences = sum((2 * rank + 1 - players) * held for rank, held in enumerate(ranked))
    return Spread(
        players=players,
        poor=written(ranked[players // 10]),
        median=written(median_low(ranked)),
        rich=written(ranked[players - 1 - players // 10]),
        gini=round(differences / (players * total or 1), 3),
        tenths=[round(more - less, 4) for less, more in pairwise(map(held_by_poorest, range(11)))],
    )
