"""The replica that `serve` runs: it says what it serves, and hands that over at the end."""

import asyncio
from collections.abc import Callable
from datetime import datetime

from tallyhold import wiring
from tallyhold.lifetime import Lifetime
from tallyhold.terminal import say, warn
from tallyhold_core.partition import Partition
from tallyhold_core.rules import RuleFiles
from tallyhold_core.runtime.cluster.replica import Replica
from tallyhold_core.runtime.dependencies import Dependencies


def start_replica(
    lifetime: Lifetime,
    name: str,
    dependencies: Dependencies,
    can_be_reached: Callable[[], bool],
    rules: RuleFiles | None,
    now: datetime | None,
) -> Replica:
    has_served = asyncio.Event()

    def tell(serving: list[Partition]) -> None:
        if not serving:
            return warn(f"{name} is standing by until it can take over.")
        has_served.set()
        numbers = ", ".join(str(each.number) for each in serving)
        total = serving[0].total
        return say(f"{name} is serving." + (f" Of {total} partitions it has {numbers}." if total else ""))

    async def watch() -> None:
        with wiring.damage_reported():
            await replica.failure()

    async def begin_the_world() -> None:
        await has_served.wait()
        await wiring.begin(dependencies, rules, now, problems)

    problems = wiring.problems_of(rules) if rules is not None else []
    tell([])
    replica = Replica(wiring.SERVICES[name], dependencies, can_be_reached=can_be_reached, on_change=tell)
    lifetime.push_async_callback(replica.stop)
    lifetime.run_beside(watch())
    if name == "control":
        lifetime.run_beside(begin_the_world())
    return replica
