"""Starting a game system when the rules turn it on (WLD-2)."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable
from functools import cache
from typing import Any

from tallyhold_contracts.control import SYSTEMS_TOPIC, ReadSystems
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.wakeups import Wakeups
from tallyhold_core.runtime.dependencies import Dependencies
from tallyhold_core.service import Service
from tallyhold_core.storage.store import select_streams

_ASK_AGAIN_SECONDS = 2
"""A wake-up can be lost."""


async def as_turned_on(
    dependencies: Dependencies, names: Iterable[str], while_off: Callable[[], object] = lambda: None
) -> AsyncIterator[str]:
    """Each of the named systems, as soon as any version of the rules has had it on."""
    waiting, changed = list(names), asyncio.Event()
    async with (
        Caller.open(dependencies.bus, dependencies.entropy) as caller,
        Wakeups.open(dependencies.bus) as wakeups,
    ):
        wakeups.watch(ReadSystems.service, SYSTEMS_TOPIC, changed)
        while waiting:
            changed.clear()
            try:
                never_on = (await caller.ask(ReadSystems())).never_on
            except Refusal:
                never_on = waiting
            else:
                if not set(waiting).isdisjoint(never_on):
                    while_off()
            for name in [name for name in waiting if name not in never_on]:
                waiting.remove(name)
                yield name
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_ASK_AGAIN_SECONDS if waiting else 0):
                    await changed.wait()


async def until_on(dependencies: Dependencies, service: Service[Any], when_off: Callable[[], None]) -> None:
    """One that has a log has been on, and starts even while `control` is down."""
    logs = await dependencies.database.read(select_streams, brief=True)
    first = service.partitions(dependencies.world.partitions)[0]
    if service.is_on != "always" and first.stream not in logs:
        async for _ in as_turned_on(dependencies, [service.name], cache(when_off)):
            pass
