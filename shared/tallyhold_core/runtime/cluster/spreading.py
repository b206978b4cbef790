"""Spreads a change: `control` has every running writer take its latest events before it answers."""

import asyncio
import contextlib

from tallyhold_contracts.control import SpreadChanges
from tallyhold_contracts.messages import Done
from tallyhold_core.bus.wire import RUNTIME, Call
from tallyhold_core.runtime.run import Run

TAKE_CHANGES = "take_changes"

_SPREAD_SECONDS = 5
_LONG_SPREAD_SECONDS = 60
_START_SECONDS = 10
_LOOK_AGAIN_SECONDS = 0.05


async def spread_changes(control: Run, spread: SpreadChanges) -> Done:
    """A service that does not answer catches up by itself, before it serves again or at a heartbeat."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_START_SECONDS):
            for name in spread.starting:
                while not await control.caller.is_serving(name):  # noqa: ASYNC110
                    await asyncio.sleep(_LOOK_AGAIN_SECONDS)
    others = await control.other_running_logs()
    call = Call(TAKE_CHANGES, b"", RUNTIME)
    if spread.is_slow:
        # In turn, so that those of one process do not all read the rules at once.
        for name in others:
            await control.caller.send(name, [call], _LONG_SPREAD_SECONDS)
    else:
        await asyncio.gather(*(control.caller.send(name, [call], _SPREAD_SECONDS) for name in others))
    return Done()


async def take_changes(run: Run) -> Done:
    await run.catch_up[SpreadChanges.service]()
    return Done()
