"""How many missions run, and whether they keep up with real time."""

import asyncio

from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND
from tallyhold_core.rules import WorldRules
from tallyhold_core.service import Gauge, Gauges, Reader, Reading
from tallyhold_kingdom.missions.rulebook import Rulebook
from tallyhold_kingdom.missions.state import PARTITION, RUNNING
from tallyhold_kingdom.missions.theatre import Theatre

_WATCH_SECONDS = 3

MISSIONS = Gauge("tallyhold.missions.running", "Missions that are ticking.")
TICK_LAG = Gauge("tallyhold.tick.lag", "How far a running mission falls behind, each second.", unit="s")


async def _read(reader: Reader[Rulebook], world: WorldRules) -> list[Reading]:
    """A partition's missions take turns, so the pace of any one is that of all."""
    running = await reader.look(lambda state, _: list(state[RUNNING, PARTITION]))
    lag = await _lag_of(reader.live(Theatre), running[0]) if running else 0
    return [MISSIONS.at(len(running)), TICK_LAG.at(lag)]


async def _lag_of(theatre: Theatre, mission_id: str) -> float:
    clock = asyncio.get_running_loop().time
    async with theatre.holding(mission_id) as play:
        game, first_tick, began = play.game, play.game.tick, clock()
    await asyncio.sleep(_WATCH_SECONDS)
    if play.game is not game or not play.logged.is_running:
        return 0
    # The watch may have ended just before a tick.
    played_seconds = (game.tick - first_tick + 1) / TICKS_PER_SECOND
    return max(0, 1 - played_seconds / (clock() - began))


GAUGES = Gauges([MISSIONS, TICK_LAG], _read)
