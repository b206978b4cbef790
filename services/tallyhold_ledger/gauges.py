"""Each currency's supply, and how it enters and leaves the game, for the economy's dashboard."""

import heapq

from tallyhold_core.rules import WorldRules
from tallyhold_core.service import Gauge, Gauges, Reading, Span
from tallyhold_ledger.accounts import LedgerReader
from tallyhold_ledger.assets import MAX_REASONS
from tallyhold_ledger.state import FLOW, SUPPLY

REASONS_SHOWN = 12
"""For each currency, the largest. A game names its own reasons, and may have any number."""

IN_PLAY = Gauge("tallyhold.currency.supply", "All that is outside the world's accounts.", ("currency",))
ISSUED = Gauge("tallyhold.currency.issued", "All that ever entered the game.", ("currency",))
SUNK = Gauge("tallyhold.currency.sunk", "All that ever left the game.", ("currency",))
ISSUED_FOR = Gauge("tallyhold.reason.issued", "All that ever entered for a reason.", ("currency", "reason"))
SUNK_FOR = Gauge("tallyhold.reason.sunk", "All that ever left for a reason.", ("currency", "reason"))


async def _read(reader: LedgerReader, world: WorldRules) -> list[Reading]:
    totals = await reader.look(lambda state, _: [state[SUPPLY, each] or (0, 0) for each in world.currencies])
    readings, by_reason = [], []
    for currency, (entered, left) in zip(world.currencies, totals, strict=True):
        readings += [
            IN_PLAY.at(entered - left, currency),
            ISSUED.at(entered, currency),
            SUNK.at(left, currency),
        ]
        flows = await reader.scan(Span(FLOW, [(currency,)]), MAX_REASONS) if entered else []
        for _, reason, came, went in heapq.nlargest(REASONS_SHOWN, flows, key=lambda flow: flow[2] + flow[3]):
            by_reason += [ISSUED_FOR.at(came, currency, reason), SUNK_FOR.at(went, currency, reason)]
    return readings + by_reason


GAUGES = Gauges([IN_PLAY, ISSUED, SUNK, ISSUED_FOR, SUNK_FOR], _read)
