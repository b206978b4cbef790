"""The operator's figures, summed from each partition's running totals."""

import asyncio
from collections import Counter

from tallyhold_contracts.kingdom import GetPartitionStats, GetStats, LevelStats, Stats
from tallyhold_contracts.kingdom_game import Difficulty
from tallyhold_core.service import Context, Reader, State
from tallyhold_kingdom.missions.rulebook import Rulebook
from tallyhold_kingdom.missions.state import PARTITION, RUNNING, TOTALS


async def of_world(reader: Reader[Rulebook], query: GetStats) -> Stats:
    total = await reader.look(lambda _, context: context.partition.total or 1)
    parts = await asyncio.gather(*(reader.ask(GetPartitionStats(number=number)) for number in range(total)))
    ends: dict[tuple[str, Difficulty], Counter[str]] = {}
    for each in (each for part in parts for each in part.levels):
        counts = ends.setdefault((each.level, each.difficulty), Counter())
        counts.update(won=each.won, lost=each.lost, abandoned=each.abandoned)
    return Stats(
        running=sum(part.running for part in parts),
        paused=sum(part.paused for part in parts),
        levels=[LevelStats(level=key[0], difficulty=key[1], **ends[key]) for key in sorted(ends)],
    )


def of_partition(state: State, query: GetPartitionStats, context: Context[Rulebook]) -> Stats:
    totals, running = state[TOTALS, PARTITION], len(state[RUNNING, PARTITION])
    return Stats(running=running, paused=totals.unfinished - running, levels=list(totals.levels.values()))
