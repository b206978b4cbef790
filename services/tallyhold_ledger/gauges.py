"""Each currency's supply, and how it enters and leaves the game, for the economy's dashboard."""

import heapq

from tallyhold_contracts.ledger import GetFlows
from tallyhold_core.rules import WorldRules
from tallyhold_core.service import Gauge, Gauges, Reading
from tallyhold_ledger.accounts import LedgerReader
from tallyhold_ledger.state import SUPPLY

REASONS_SHOWN = 12
"""For each currency, the largest. A game names its own reasons, and may have any number."""

IN_PLAY = Gauge("tallyhold.currency.supply", "All that is outside the world's accounts.", ("currency",))
ISSUED = Gauge("tallyhold.currency.issued", "All that ever entered the game.", ("currency",))
SUNK = Gauge("tallyhold.currency.sunk", "All that ever left the game.", ("currency",))
ISSUED_FOR = Gauge("tallyhold.reason.issued", "All that ever entered for a reason.", ("currency", "reason"))
SUNK_FOR = Gauge("tallyhold.reason.sunk", "All that ever left for a reason.", ("currency", "reason"))


async def _read_supply(reader: LedgerReader, world: WorldRules) -> list[Reading]:
    totals = await reader.look(lambda state, _: state.each(SUPPLY, world.currencies))
    readings = []
    for currency, (entered, left) in zip(world.currencies, (each or (0, 0) for each in totals), strict=True):
        readings += [
            IN_PLAY.at(entered - left, currency),
            ISSUED.at(entered, currency),
            SUNK.at(left, currency),
        ]
    return readings


async def _read_reasons(reader: LedgerReader, world: WorldRules) -> list[Reading]:
    readings = []
    for currency in world.currencies:
        flows = (await reader.ask(GetFlows(asset=currency, limit=1))).by_reason
        for flow in heapq.nlargest(REASONS_SHOWN, flows, key=lambda flow: flow.entered + flow.left):
            readings += [
                ISSUED_FOR.at(flow.entered, currency, flow.reason),
                SUNK_FOR.at(flow.left, currency, flow.reason),
            ]
    return readings


SUPPLY_GAUGES = Gauges([IN_PLAY, ISSUED, SUNK], _read_supply)
REASON_GAUGES = Gauges([ISSUED_FOR, SUNK_FOR], _read_reasons)
