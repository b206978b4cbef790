"""What the bots note of their visits, for the gauge."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from tallyhold_contracts.exchanges import Exchange
from tallyhold_simulator.systems import Visit


@dataclass
class RefillCounts:
    """Of the visits at which there was something to spend a refilling currency on."""

    visits: int = 0
    began_full: int = 0
    ran_out: int = 0
    spent: int = 0


@dataclass
class Notes:
    met: dict[str, Exchange] = field(default_factory=dict)
    """Each as it was first seen open."""
    made: Counter[str] = field(default_factory=Counter)
    afforded_at: dict[str, dict[str, datetime]] = field(default_factory=lambda: defaultdict(dict))
    """By exchange and player, the first visit at which they could pay for it."""
    refills: dict[str, RefillCounts] = field(default_factory=lambda: defaultdict(RefillCounts))

    def arrived(self, visit: Visit, affordable: Iterable[str]) -> None:
        for id in affordable:
            self.afforded_at[id].setdefault(visit.player.id, visit.now)

    def left(self, visit: Visit, means: Mapping[str, int], chores: Sequence[Exchange]) -> None:
        for asset, refilling in visit.wallet.refills.items():
            if prices := [terms.cost[asset] for terms in chores if asset in terms.cost]:
                counts = self.refills[asset]
                counts.visits += 1
                counts.began_full += refilling.full_at is None
                counts.ran_out += means[asset] < min(prices)
                counts.spent += max(0, visit.wallet.balances.get(asset, 0) - means[asset])
