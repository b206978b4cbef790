import asyncio

import pytest

from tallyhold_core.virtual_time import Deadlock, VirtualTimeLoop

YEAR_SECONDS = 365 * 24 * 3600


def test_timers_fire_in_order_and_on_time_even_after_years():
    async def wait():
        loop, fired = asyncio.get_running_loop(), []
        await asyncio.sleep(10 * YEAR_SECONDS)
        for seconds in (2, 0.001, 1):
            loop.call_later(seconds, lambda: fired.append(loop.time() - 10 * YEAR_SECONDS))
        await asyncio.sleep(3)
        return fired

    with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
        assert runner.run(wait()) == pytest.approx([0.001, 1, 2], abs=1e-5)


def test_waiting_for_what_can_never_come_is_an_error():
    with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner, pytest.raises(Deadlock):
        runner.run(asyncio.Event().wait())
